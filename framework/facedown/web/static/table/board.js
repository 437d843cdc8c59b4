// Draws the middle of the table: the main grid, the stacks, shared zones, dice and tracks.

import { h, picture, titled } from "../dom.js";
import { drawReadout } from "../faces.js";
import { drawRing, drawZone, zonesOf } from "./zones.js";

const [SHORT_TRACK, LONGEST_TRACK] = [14, 40];
const [WIDE_GRID, WIDE_SHAPE] = [10, 2.5];

// The main grid lies inside the first ring, if there is one.
export function drawMiddle(pieces) {
  const { rows, stacks } = pieces.view;
  const zones = zonesOf(pieces.view, null);
  const field = (rows > 0 || stacks.length > 0) && drawField(pieces);
  const ring = field && zones.find((zone) => zone.shape === "ring");
  return h(
    "div.middle",
    {},
    ring ? drawRing(pieces, ring, field) : field?.element,
    zones.filter((zone) => zone !== ring).map((zone) => drawZone(pieces, zone)),
  );
}

function drawField(pieces) {
  const { grid, stacks } = pieces.view;
  const columns = Math.max(pieces.view.columns, stacks.length);
  const rows = pieces.view.rows + (stacks.length ? 0.5 : 0);
  const folds = columns >= Math.max(WIDE_GRID, WIDE_SHAPE * rows) && !stacks.length;
  const cells = Object.entries(grid).map(([name, held], index) => {
    const attributes = folds ? whenFolded(index, columns, rows) : {};
    return pieces.cell({ key: `cell ${name}`, name, held, attributes });
  });
  const hasWords = Object.values(pieces.art.faces).some(
    (face) => (face.silent ?? face).words?.place === "middle",
  );
  const element = h(
    "div.field-of-play",
    {
      "--columns": columns,
      "--rows": rows,
      "--half": folds && Math.ceil(columns / 2),
      "data-words": hasWords,
      "data-folds": folds,
    },
    cells.length > 0 &&
      h(
        "div.grid",
        { role: "group", "aria-label": "Grid", "--across": pieces.view.columns },
        cells,
      ),
    stacks.length > 0 &&
      h(
        "div.stacks",
        { role: "group", "aria-label": "Stacks" },
        stacks.map((size, stack) => drawStack(pieces, size, stack)),
      ),
    drawReadout(),
  );
  return { element, columns, rows };
}

// On a phone, the right half of a very wide grid goes below the left, after an empty row.
function whenFolded(index, columns, rows) {
  const [row, column, half] = [
    Math.floor(index / columns),
    index % columns,
    Math.ceil(columns / 2),
  ];
  return { "--row": row + 1 + (column < half ? 0 : rows + 1), "--column": (column % half) + 1 };
}

function drawStack(pieces, size, stack) {
  const top = pieces.view.stack_tops[stack];
  const label = `Stack ${stack + 1}, ${size} tiles${top ? `, top: ${pieces.describe(top)}` : ""}`;
  const button = pieces.button(
    "stack",
    `stack ${stack}`,
    label,
    {},
    size > 0 && pieces.face(top),
    h("span.count", {}, size),
  );
  return pieces.readable(button, `stack ${stack}`, { tile: top });
}

export function drawDice(pieces) {
  return Object.entries(pieces.view.dice).map(([name, { last }]) => {
    const key = `die ${name}`;
    const face =
      last && !pieces.moveAt(key)
        ? pieces.emblem(last)
        : h(
            "span.pips",
            {},
            Array.from({ length: 5 }, () => h("i")),
          );
    return pieces.button("die", key, `${titled(name)}: ${last ?? "not rolled"}`, {}, face);
  });
}

// What is to be found, for those who cannot read the prompt, where a die does not show it already.
// On a grid alone, with no die, its picture would push the tiles about.
export function drawWanted(pieces) {
  const { dice, variables, zones } = pieces.view;
  const rolled = Object.values(dice).map((die) => die.last);
  if (!rolled.length && !zones.length) return [];
  return Object.values(variables)
    .filter((name) => typeof name === "string" && pieces.look(name) && !rolled.includes(name))
    .map((name) => h("span.wanted", {}, pieces.emblem(name, name)));
}

export function drawTracks(pieces) {
  return Object.entries(pieces.view.tracks).map(([name, position]) => {
    const length = pieces.view.track_lengths[name];
    const pawn = h("span.pawn", { "data-key": `track ${name}` }, picture(pieces.look(name)));
    const label = `${titled(name)}: ${position}${length ? ` of ${length}` : ""}`;
    const space = (n) =>
      h("span.space", { "data-passed": n < position }, n === position ? pawn : n === length && "⚑");
    const isOnASpace =
      length > 0 && length <= LONGEST_TRACK && Number.isInteger(position) && position >= 0;
    const spaces = isOnASpace
      ? Array.from({ length: length + 1 }, (_, n) => space(n))
      : [h("span.space", {}, pawn), label];
    return h(
      "div.track",
      { role: "img", "aria-label": label, "data-short": isOnASpace && length <= SHORT_TRACK },
      spaces,
    );
  });
}
