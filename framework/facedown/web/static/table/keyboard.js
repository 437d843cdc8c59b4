// Moves the focus by arrow keys, and keeps it while the table is drawn anew.

import { focused } from "../dom.js";
import { isByKeys, OFFERS } from "../repeats.js";

let focusKey;

// A piece that cannot be pressed any more keeps the focus, unless all that can be is elsewhere.
export function keepFocus(redraw) {
  const activeElement = focused();
  focusKey = activeElement?.dataset.key ?? focusKey;
  redraw();
  const isElsewhere = activeElement?.isConnected && activeElement !== document.body;
  if (!isByKeys() || isElsewhere || document.querySelector("dialog")) return;
  const pieces = [...document.querySelectorAll("button[data-key]")];
  const same = pieces.find((piece) => piece.dataset.key === focusKey);
  const first = document.querySelector("[data-move], [data-step]");
  (!first || same?.parentElement.querySelector("[data-move], [data-step]") ? same : first)?.focus();
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function followArrow(event) {
  if (!ARROWS[event.key] || event.target.closest("dialog, select")) return;
  event.preventDefault();
  const choices = [...document.querySelectorAll(OFFERS)].filter((each) => each.matches("button"));
  if (!focused()?.dataset.key) return choices[0]?.focus();
  const isOffered = focused().matches("[data-move], [data-step]");
  (nearestTowards(event.key, focused(), choices) ?? (isOffered ? null : choices[0]))?.focus();
}

export function nearestTowards(arrow, piece, choices) {
  const [right, down] = ARROWS[arrow];
  const from = piece.getBoundingClientRect();
  const distance = (choice) => {
    const { x, y } = choice.getBoundingClientRect();
    const ahead = (x - from.x) * right + (y - from.y) * down;
    return ahead > 4 ? ahead + 3 * Math.abs((x - from.x) * down + (y - from.y) * right) : Infinity;
  };
  return choices
    .filter((choice) => distance(choice) < Infinity)
    .sort((a, b) => distance(a) - distance(b))[0];
}
