// Puts the parts of a view in their places on the page, and makes the middle fit what is left.

import { drawDice, drawMiddle, drawTracks, drawWanted } from "./board.js";
import { drawChoices } from "./choices.js";
import { h } from "./dom.js";
import { drawSide } from "./sides.js";
import { balanceRows } from "./zones.js";

const [SMALLEST_TILE, LARGEST_TILE] = [24, 170];

// "grid" is a page that may scroll below its grid. The others fill the window: "seated" where
// sides have zones of their own, and "open" where all play is in the middle.
function layoutOf({ zones, sides, rows, round }) {
  const shown = zones.filter((zone) => zone.shown);
  if (shown.some((zone) => zone.owner !== null)) return "seated";
  const hasPawns = Object.keys(sides[0].markers).length > 0;
  return shown.length > 0 || hasPawns || round !== null || rows === 0 ? "open" : "grid";
}

export function progressOf(view) {
  const { round, direction, sides } = view;
  const saysWay = sides.length > 2 && (direction < 0 || layoutOf(view) !== "grid");
  const way = direction < 0 ? "↺ Anticlockwise" : "↻ Clockwise";
  return [round > 0 && `Round ${round}`, saysWay && way].filter(Boolean).join(" · ");
}

export class Layout {
  pieces = h("div.pieces");
  board = h("div.board");
  choices = h("div.choices");
  sides = h("div.sides");
  own = h("div.own");
  #near = -1;
  #tile = LARGEST_TILE;

  constructor(page) {
    this.page = page;
    page.append(this.pieces, this.board, this.choices, this.sides, this.own);
    addEventListener("resize", () => this.fit());
  }

  // `seats.here` are at this screen, and `seats.first` is the one whose zones should be near.
  draw(pieces, seats) {
    const { view } = pieces;
    const layout = layoutOf(view);
    this.page.dataset.layout = layout;
    this.page.dataset.phase = view.turn ? "play" : "set-up";
    if (layout === "seated") this.#seat(view, seats);
    const panels = view.sides.map((_, side) => drawSide(pieces, side));
    const rivals = [...panels.slice(this.#near + 1), ...panels.slice(0, Math.max(this.#near, 0))];
    this.sides.replaceChildren(...rivals);
    this.sides.dataset.count = rivals.length;
    this.own.replaceChildren(...panels.filter((_, side) => side === this.#near));
    this.pieces.replaceChildren(...drawDice(pieces), ...drawWanted(pieces), ...drawTracks(pieces));
    this.board.replaceChildren(drawMiddle(pieces));
    this.choices.replaceChildren(...drawChoices(pieces));
  }

  // Leaves nothing of one player's view for the next.
  clear() {
    for (const part of [this.pieces, this.board, this.choices, this.sides, this.own])
      part.replaceChildren();
  }

  // While a bot plays, the person who played last stays near.
  #seat(view, { here, first }) {
    const sideOf = (seat) => view.sides.findIndex((side) => side.seats.includes(seat));
    if (here.includes(first)) this.#near = sideOf(first);
    else if (this.#near < 0) this.#near = sideOf(here[0]);
  }

  fit() {
    for (const spread of this.page.querySelectorAll(".side .spread")) balanceRows(spread);
    this.#fitMiddle();
  }

  // Finds the largest tile with which the middle fits. Mostly that is the last one again.
  #fitMiddle() {
    const { board } = this;
    if (!board.firstChild || this.page.dataset.layout === "grid") return;
    const fits = (tile) => {
      board.style.setProperty("--fitted", `${tile}px`);
      for (const spread of board.querySelectorAll(".spread")) balanceRows(spread);
      const { offsetHeight, clientWidth, scrollWidth } = board.firstChild;
      return offsetHeight <= board.clientHeight && scrollWidth <= clientWidth;
    };
    let [low, high] = [SMALLEST_TILE, LARGEST_TILE];
    for (let guess = this.#tile; low < high; ) {
      if (fits(guess)) low = guess;
      else high = guess - 1;
      guess = low === this.#tile ? low + 1 : Math.ceil((low + high) / 2);
    }
    this.#tile = low;
    fits(low);
  }
}
