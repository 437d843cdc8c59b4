// Animates an event between the page as it was and as it is now, and moves focus by arrow keys.

import { keyOf } from "./board.js";
import { calm } from "./dom.js";

const find = (key) => document.querySelector(`[data-key="${CSS.escape(key)}"]`);
const spotKey = (spot) => ("stack" in spot ? `stack ${spot.stack}` : keyOf(spot));

export function placesNow() {
  return new Map(
    [...document.querySelectorAll("[data-key]")].map((piece) => [
      piece.dataset.key,
      piece.getBoundingClientRect(),
    ]),
  );
}

export function animate(event, before, seconds) {
  if (!event || calm() || !seconds) return;
  const run = (element, frames) =>
    element?.animate(frames, { duration: Math.min(seconds, 0.6) * 750, easing: "ease-out" });
  const faceOf = (key) => find(key)?.querySelector(".face");
  const slide = (element, from) => {
    if (!element || !from) return run(element, { scale: [2, 1], opacity: [0, 1] });
    const to = element.getBoundingClientRect();
    const [x, y] = [
      from.x + from.width / 2 - to.x - to.width / 2,
      from.y + from.height / 2 - to.y - to.height / 2,
    ];
    return run(element, {
      translate: [`${x}px ${y}px`, "0 0"],
      scale: [from.width / to.width, 1],
      zIndex: [5, 5],
    });
  };
  const cells = (event.cells ?? []).map((cell) => `cell ${cell}`);
  switch (event.kind) {
    case "revealed":
    case "turned_down":
    case "peeked":
      for (const key of cells.length ? cells : [spotKey(event.at)])
        run(faceOf(key), {
          transform: ["perspective(40em) rotateY(90deg)", "perspective(40em) rotateY(0)"],
        });
      break;
    case "moved":
      if (!event.to.out) slide(faceOf(spotKey(event.to)), before.get(spotKey(event.from)));
      break;
    case "swapped":
      for (const [index, key] of cells.entries()) slide(faceOf(key), before.get(cells[1 - index]));
      break;
    case "maybe_swapped":
    case "shuffled":
      for (const key of cells) run(faceOf(key), { rotate: ["0deg", "9deg", "-9deg", "0deg"] });
      break;
    case "rolled":
      run(find(`die ${event.die}`), { rotate: ["-400deg", "0deg"], scale: [0.6, 1.15, 1] });
      break;
    case "marker_moved":
    case "advanced": {
      const key = event.marker ? `marker ${event.marker}` : `track ${event.track}`;
      slide(find(key), before.get(key));
      break;
    }
    default:
      run(find(`token ${event.side} ${event.ability}`), { scale: [1, 1.7, 1] });
  }
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function followArrow(event) {
  if (!ARROWS[event.key] || event.target.closest("dialog, select")) return;
  event.preventDefault();
  const choices = [...document.querySelectorAll("[data-move]")];
  if (!choices.includes(document.activeElement)) return choices[0]?.focus();
  const [right, down] = ARROWS[event.key];
  const from = document.activeElement.getBoundingClientRect();
  const distance = (choice) => {
    const { x, y } = choice.getBoundingClientRect();
    const ahead = (x - from.x) * right + (y - from.y) * down;
    return ahead > 4 ? ahead + 3 * Math.abs((x - from.x) * down + (y - from.y) * right) : Infinity;
  };
  choices
    .filter((choice) => distance(choice) < Infinity)
    .sort((a, b) => distance(a) - distance(b))[0]
    ?.focus();
}
