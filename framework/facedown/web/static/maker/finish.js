// The game's name, its rules, and what can be done with it.

import { gameLink, guarded, h, hostKey, send } from "../dom.js";
import { printButton } from "../printing.js";
import { ask } from "./asking.js";
import { GameChoice } from "./games.js";

export function finishPanel(draft, uploads) {
  const games = new GameChoice(draft);
  const title = h("input", {
    name: "title",
    placeholder: "My game",
    maxlength: draft.limits.text,
    dir: "auto",
    oninput: () => draft.edit((design) => (design.title = title.value)),
  });
  const standing = h("p.standing", { role: "status" });
  let isStoring = false;

  // Resolves to the mod's id. Fails without a message if the user thinks better of it.
  async function store() {
    if (isStoring) throw new Error();
    if (uploads.waiting.length) throw new Error("Some files are still on their way.");
    isStoring = true;
    update();
    try {
      await games.settled();
      await draft.store().catch(storeBesideEdits);
      return draft.mod.id;
    } finally {
      isStoring = false;
      update();
    }
  }

  async function storeBesideEdits(error) {
    if (error.status !== 409) throw error;
    const choices = { leave: "Save as a new game", overwrite: "Replace the edits" };
    const way = await ask("Keep those edits?", error.message, choices);
    if (!way) throw new Error();
    await draft.store(way);
  }

  async function play() {
    location.hash = gameLink(await store());
  }

  async function download() {
    const id = await store();
    const file = await (await send(`maker/${draft.token}/pack`, hostKey())).blob();
    h("a", { href: URL.createObjectURL(file), download: `${id}.zip` }).click();
  }

  async function revert() {
    const question = "The game goes back to how it was last saved.";
    if (await ask("Drop your changes?", question, { yes: "Drop them" })) await draft.revert();
  }

  async function remove() {
    const question =
      "Its tiles and photos are deleted for good. Saved games can still be finished.";
    if (!(await ask("Delete this game?", question, { yes: "Delete" }))) return;
    await draft.delete().catch(async (error) => {
      if (error.status !== 409) throw error;
      const choices = { leave: "Keep the edited game", overwrite: "Delete it too" };
      const way = await ask("Keep those edits?", error.message, choices);
      if (!way) throw new Error();
      await draft.delete(way);
    });
    location.replace("/");
  }

  const button = (tag, label, action) =>
    h(tag, { type: "button", onclick: guarded(action) }, label);
  const actions = [
    button("button.primary", "▶ Play", play),
    button("button", "Save", store),
    printButton(async () => ({ game: await store() })),
    button("button", "Download", download),
  ];
  const reverting = button("button", "Drop changes", revert);
  const deleting = button("button", "Delete", remove);

  function update() {
    const { design, mod, limits } = draft;
    if (title.value !== design.title) title.value = design.title;
    for (const action of actions) action.disabled = design.pairs.length < limits.fewest_pairs;
    reverting.hidden = !mod || mod.is_current;
    deleting.hidden = !mod && !design.pairs.length;
    standing.replaceChildren(...(isStoring ? ["Saving…"] : standingOf(draft)));
  }
  draft.addEventListener("change", update);
  update();

  return h(
    "section.setup.finish",
    { "aria-label": "Finish the game" },
    h("label.title", {}, h("h3", {}, "Name of your game"), title),
    games.element,
    h("div.closing", {}, h("div.buttons", {}, actions), standing),
    h("div.buttons.lesser", {}, reverting, deleting),
  );
}

function standingOf({ design, mod, isKept, refusal }) {
  if (refusal) return [refusal];
  if (!mod) return design.pairs.length ? ["Not in the lobby yet. Your draft is kept."] : [];
  const id = h("code", { title: mod.path }, mod.id);
  if (mod.is_edited) return [id, " has been edited by hand. Those edits are not shown here."];
  return mod.is_current && isKept
    ? ["Saved in the lobby, as ", id, "."]
    : ["Your changes are kept, but are not in the lobby until you save."];
}
