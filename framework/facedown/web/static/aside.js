// Moves a row's buttons or dice out from under the last press, where the row has the room.

import { lastSpot } from "./repeats.js";

const MARGIN = 10; // pixels

const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

// A row with nothing to press stays as it is, so that a die does not jump back once it is rolled.
export function stepAside(row) {
  const offers = [...row.querySelectorAll("[data-move], [data-shortcut]")];
  if (!offers.length) return;
  row.removeAttribute("style");
  const spot = lastSpot();
  const isClear = () => !offers.some((each) => overlap(each.getBoundingClientRect(), spot));
  if (!spot || isClear()) return;
  const home = row.getBoundingClientRect();
  const room = (pixels) => `${Math.max(pixels + MARGIN, 0)}px`;
  const ways = [
    { paddingLeft: room(spot.right - home.left) },
    { paddingRight: room(home.right - spot.left) },
    offers.length === 2 && { columnGap: room(1.5 * spot.width) },
  ];
  for (const way of ways.filter(Boolean)) {
    Object.assign(row.style, way);
    const fits = row.getBoundingClientRect().height <= home.height + 1;
    if (fits && row.scrollWidth <= row.clientWidth && isClear()) return;
    row.removeAttribute("style");
  }
}
