// Puts the workshop's parts together, and draws them again whenever the server's state changes.

import { h, notice, root, sleep } from "/static/dom.js";
import { showRules } from "/static/rules.js";
import { drawAlerts, drawFileStatus } from "./alerts.js";
import { Controls } from "./controls.js";
import { askForDeal, writeScenario } from "./dialogs.js";
import { Felt } from "./felt.js";
import { Panel } from "./panel.js";
import { Session } from "./session.js";

const POLL_SECONDS = 0.25;

const key = new URLSearchParams(location.hash.slice(1)).get("host");
if (key) {
  localStorage.setItem("host", key);
  history.replaceState(null, "", "/");
}
addEventListener("hashchange", () => location.reload());

const session = new Session(draw);
const [felt, controls, panel] = [new Felt(session), new Controls(session), new Panel(session)];
const [title, status, alerts] = [h("h1"), h("span.file-status"), h("div.alerts")];
const tools = h(
  "span.tools",
  {},
  h("button", { onclick: () => showRules(session.box.rules) }, "Rulebook"),
  h("button", { onclick: () => askForDeal(session) }, "New game"),
  h("button.primary", { onclick: () => writeScenario(session) }, "Write as a scenario"),
);
const page = h(
  "main.workshop",
  {},
  h("header", {}, h("span.brand", {}, "Workshop"), title, status, tools),
  alerts,
  h("section.bench", { "aria-label": "Table" }, controls.eyes, felt.frame, controls.element),
  panel.element,
);

function draw() {
  const { state, box } = session;
  title.textContent = state.game ? box.rules.name : state.file;
  document.title = `${title.textContent} · Workshop`;
  page.dataset.empty = tools.hidden = !state.game;
  status.replaceChildren(drawFileStatus(state));
  alerts.replaceChildren(...drawAlerts(session, (place) => panel.showSource(place)));
  if (state.game) for (const part of [felt, controls, panel]) part.draw();
  page.dataset.position = state.game?.position ?? "";
}

root.replaceChildren(page);
await felt.open((event) => controls.followKey(event));
addEventListener("keydown", (event) => controls.followKey(event));

for (let wasLost = false; ; await sleep(POLL_SECONDS)) {
  try {
    await session.catchUp();
    if (wasLost) notice("");
    wasLost = false;
  } catch (error) {
    if (error.refused && !session.state) {
      root.replaceChildren(h("main.lost", {}, h("h1", {}, "Workshop"), h("p", {}, error.message)));
      break;
    }
    notice(error.refused ? error.message : "The workshop does not answer. Trying again…", 0);
    wasLost = true;
    if (!error.lost && !error.refused) reportError(error);
  }
}
