// The button that shows or hides a secret. It lies along the top of the window, where a table has
// no moves, and on the side that was not pressed last. So no finger meets it by pressing again.

import { h } from "./dom.js";
import { freshKey, isByKeys, isMeant, lastSpot, noteQuestion } from "./repeats.js";

// Resolves once it has been pressed.
export function untilPassed(parent, ...label) {
  const button = h("button.primary", {}, label, isByKeys() && h("kbd", {}, freshKey()));
  const gate = h("div.gate", { tabindex: -1 }, button);
  parent.append(gate);
  const [spot, { left, right }] = [lastSpot(), gate.getBoundingClientRect()];
  gate.toggleAttribute("data-left", Boolean(spot) && spot.left + spot.right > left + right);
  // A screen reader's tap presses what has the focus, wherever it is made.
  (isByKeys() ? button : gate).focus();
  gate.addEventListener("keydown", (event) => {
    if (event.target !== gate || event.repeat || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    if (isMeant(button)) button.click();
  });
  noteQuestion();
  return new Promise((passed) => button.addEventListener("click", passed)).then(() =>
    gate.remove(),
  );
}
