// The page for making a game.

import { calm, h, root } from "../dom.js";
import { Draft } from "./draft.js";
import { acceptDrops } from "./dropping.js";
import { finishPanel } from "./finish.js";
import { intake } from "./intake.js";
import { countOf, pairList } from "./pairs.js";
import { Uploads } from "./uploads.js";

export async function showMaker(token) {
  const draft = new Draft(token);
  await draft.open();
  const uploads = new Uploads(draft);
  const finish = finishPanel(draft, uploads);
  const pairs = pairList(draft, uploads);
  pairs.append(shortcut(draft, finish));
  root.replaceChildren(
    h(
      "main.lobby.maker",
      {},
      h("header", {}, h("a", { href: "/" }, "‹ Lobby"), h("h1", {}, "Make a game")),
      h("div.work", {}, intake(draft, uploads), pairs),
      finish,
    ),
  );
  acceptDrops(document.documentElement, (files) => uploads.add(files));
  addEventListener("paste", ({ clipboardData: { files, types } }) => {
    // Cells that are copied from a spreadsheet come with a picture of themselves.
    if (!types.includes("text/plain")) uploads.add([...files]);
  });
  await uploads.resume();
}

// On a phone, the way past a long list.
function shortcut(draft, finish) {
  const onclick = () => finish.scrollIntoView({ behavior: calm() ? "auto" : "smooth" });
  const button = h("button.primary.shortcut", { onclick });
  const update = () => {
    const label = `Go on with ${countOf(draft.design.pairs)} ↓`;
    button.hidden = draft.design.pairs.length < draft.limits.fewest_pairs;
    if (button.textContent !== label) button.textContent = label;
  };
  draft.addEventListener("change", update);
  update();
  return button;
}
