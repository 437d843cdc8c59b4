// What covers the table: the hand-over, the hand-back and the end.

import { avatar } from "./company.js";
import { closer, open } from "./dialog.js";
import { calm, h, hostKey, picture } from "./dom.js";
import { sideName } from "./pieces.js";

const PAUSE_MS = 1500;
const PRESSES = ["pointerdown", "keydown"];

async function untilPressed(label, symbol, heading, advice, button) {
  const ask = () =>
    open(
      "hand-over",
      label,
      h("div.big", { "aria-hidden": "true" }, symbol),
      h("h2", {}, heading),
      h("p", {}, advice),
      closer(".primary", { value: "go", autofocus: true }, button),
    );
  while ((await ask()) !== "go");
}

export const handOver = (state, seat) =>
  untilPressed(
    "Hand over",
    ["🙈", avatar({ ...state.company.seats[seat], is_here: true })],
    `Only ${state.allowed_to_look[seat]} may look now`,
    "Everyone else, look away until the table is handed back.",
    "Show me",
  );

export const handBack = () =>
  untilPressed(
    "Hand back",
    "👀",
    "Everyone may look again",
    "Put the screen where all can see it.",
    "We are all looking",
  );

// Somebody who is still tapping at the last tile must not hit a button unseen.
function afterAPause(buttons) {
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(arm, PAUSE_MS);
  };
  const arm = () => {
    for (const kind of PRESSES) removeEventListener(kind, wait, true);
    buttons.disabled = false;
    buttons.querySelector("button").focus();
  };
  for (const kind of PRESSES) addEventListener(kind, wait, true);
  buttons.disabled = true;
  wait();
  return buttons;
}

function confetti() {
  const piece = (n) =>
    h("i", {
      "--x": `${(n * 37) % 100}%`,
      "--hue": (n * 47) % 360,
      "--delay": `${((n * 13) % 20) / 10}s`,
    });
  return h(
    "div.confetti",
    { "aria-hidden": "true" },
    Array.from({ length: 48 }, (_, n) => piece(n)),
  );
}

export function showEnd(state, art) {
  const { result, sides } = state.now.view;
  const won = result.winners.length > 0;
  const culprit = !won && Object.hasOwn(art.named, result.ending) && art.named[result.ending];
  const scores = sides.map((side) => [
    sideName(side, state.names),
    Object.entries(side.scores).map(([what, n]) => `${what} ${n}`),
  ]);
  return open(
    "end",
    "The end",
    won && !calm() && confetti(),
    h("p.big", { "aria-hidden": "true" }, culprit ? picture(culprit) : won ? "🏆" : "🌙"),
    h("h2", {}, state.verdict),
    h("p", {}, result.reason),
    h(
      "ul",
      {},
      scores
        .filter(([, own]) => own.length)
        .map(([name, own]) => h("li", {}, h("b", {}, name), `: ${own.join(", ")}`)),
    ),
    afterAPause(
      h(
        "fieldset.buttons",
        {},
        state.people.length > 0 && closer(".primary", { value: "rematch" }, "↻ Play again"),
        closer("", { value: "table" }, "See the table"),
        hostKey() && h("button", { onclick: () => location.assign("/") }, "Other games"),
      ),
    ),
  );
}
