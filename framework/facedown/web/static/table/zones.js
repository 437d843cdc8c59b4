// Draws a declared zone by its shape. Sizes are in tiles; the styles say how large a tile is.

import { h } from "../dom.js";
import { numbersOf } from "./pieces.js";
import { keyOf, placeIn, zoneKey } from "./places.js";

const RING_PITCH = 1.1;
const CLEARANCE = 0.7;
const TALLEST_OVAL = 1.55;
const AROUND_THE_BOARD = 280; // pixels
const LARGEST_INNER_TILE = 1.7;
const CARD_SHOWING = 0.4;
const MOST_FACES_IN_A_FAN = 4;

export const zonesOf = (view, owner) =>
  view.zones.filter((zone) => zone.shown && zone.owner === owner);

export function drawZone(pieces, zone) {
  const draw = { grid: drawRows, line: drawRows, ring: drawRing, pile: drawPile, hand: drawHand };
  return draw[zone.shape](pieces, zone);
}

const keyAt = (zone, index) => keyOf(placeIn(zone, index));
const tileCount = ({ places }) => `${places.length} ${places.length === 1 ? "tile" : "tiles"}`;

function titleOf(pieces, zone) {
  return zone.owner === null ? zone.title : `${pieces.sideNames[zone.owner]}'s ${zone.title}`;
}

function frame(pieces, zone, attributes, ...content) {
  const size = zone.rows === null ? `, ${tileCount(zone)}` : "";
  const common = {
    role: "group",
    "aria-label": `${titleOf(pieces, zone)}${size}`,
    "data-key": zoneKey(zone.name, zone.owner),
    "data-shape": zone.shape,
    "data-empty": zone.places.length === 0,
    "data-offers": zone.places.some((_, index) => pieces.moveAt(keyAt(zone, index))),
  };
  const caption = h("span.caption", { "aria-hidden": "true" }, zone.title);
  return h("div.zone", { ...common, ...attributes }, content, caption);
}

function drawPlace(pieces, zone, index, more = {}) {
  const name = zone.names[index];
  const spoken = `${titleOf(pieces, zone)} ${name.split(" ")[1]}`;
  return pieces.cell({ key: keyAt(zone, index), name, spoken, held: zone.places[index], ...more });
}

function drawRows(pieces, zone) {
  const cells = zone.places.map((_, index) => drawPlace(pieces, zone, index));
  const size = { "--columns": Math.min(zone.columns, cells.length), "--rows": zone.rows };
  return frame(pieces, zone, size, h("div.cells", {}, cells));
}

// `inside` is an element of so many columns and rows, which the ring makes room for.
// On an upright screen a shared ring is an oval, so that its tiles can be larger.
export function drawRing(pieces, zone, inside) {
  const upright = zone.owner === null ? (innerHeight - AROUND_THE_BOARD) / innerWidth : 1;
  const stretch = Math.min(Math.max(upright, 1), TALLEST_OVAL);
  const reach = (radius) =>
    Math.hypot(
      inside.columns / (radius - CLEARANCE),
      inside.rows / (radius * stretch - CLEARANCE),
    ) / 2;
  const forPlaces = (zone.places.length * RING_PITCH) / (4 * Math.hypot(1, stretch));
  const forInside = inside ? Math.hypot(inside.columns, inside.rows / stretch) / 2 + CLEARANCE : 0;
  const radius = Math.max(forPlaces, forInside, 0.8);
  const cells = zone.places.map((_, index) => {
    const [x, y] = onOval(index / zone.places.length, stretch);
    return drawPlace(pieces, zone, index, { attributes: { "--x": x * radius, "--y": y * radius } });
  });
  const scale = inside && Math.min(1 / reach(radius), LARGEST_INNER_TILE);
  const size = {
    "--columns": 2 * radius + 1,
    "--rows": 2 * radius * stretch + 1,
    "--inner": scale,
  };
  return frame(pieces, zone, size, h("div.ring", {}, cells, inside?.element));
}

// Clockwise from the top. Upright squares need more room on the slants, so the steps are even
// along whichever axis the oval mostly follows, rather than along the oval itself.
function onOval(part, stretch) {
  const quarter = Math.hypot(1, stretch);
  const gone = (part % 0.5) * 4 * quarter;
  const fromEnd = Math.min(gone, 2 * quarter - gone);
  const isAcross = fromEnd < 1 / quarter;
  const x = isAcross ? fromEnd : Math.sqrt(1 - ((quarter - fromEnd) / stretch) ** 2);
  const y = Math.sign(gone - quarter) * stretch * Math.sqrt(1 - x ** 2);
  return part < 0.5 ? [x, y] : [-x, -y];
}

// A pile is spread out while a tile below its top can be chosen, or is being looked at.
function drawPile(pieces, zone) {
  const top = zone.places.length - 1;
  const matters = (index) =>
    pieces.moveAt(keyAt(zone, index)) || pieces.isPeeked(keyAt(zone, index));
  if (zone.places.some((_, index) => index < top && matters(index)))
    return drawSpread(pieces, zone, [...zone.places.keys()]);
  const spoken = `Top of ${titleOf(pieces, zone)}`;
  const pile = h(
    "div.pile",
    { "data-many": top > 0, ...shortcut(pieces, zone) },
    top < 0 ? h("span.cell") : drawPlace(pieces, zone, top, { spoken }),
    top >= 0 && h("span.size", { "aria-hidden": "true" }, top + 1),
  );
  return frame(pieces, zone, {}, pile);
}

// A choice that has the name of a shared pile can also be made by pressing that pile.
function shortcut(pieces, zone) {
  const isChoice = ({ move, target }) => !target && move === zone.name;
  if (zone.owner !== null || !pieces.view.moves.some(isChoice)) return {};
  return { "data-shortcut": true, onclick: () => pieces.play(zone.name) };
}

function drawHand(pieces, zone) {
  const order = [...zone.places.keys()];
  if (zone.places.every((held) => held.tile)) {
    const ranks = zone.places.map(({ tile }) => [...numbersOf(tile), pieces.faceOf(tile).order]);
    order.sort((a, b) => ranks[a].map((n, at) => n - (ranks[b][at] ?? 0)).find(Boolean) ?? 0);
  }
  return drawSpread(pieces, zone, order);
}

// Overlapping tiles. Where there is little to read or press, they close up into a fan.
function drawSpread(pieces, zone, order) {
  const seen = zone.places.filter((held) => held.tile).length;
  const canBePressed = order.some((index) => pieces.moveAt(keyAt(zone, index)));
  const hasWords = zone.places.some((held) => pieces.isWords(held.tile));
  const isFan = !hasWords && !canBePressed && seen < order.length && seen <= MOST_FACES_IN_A_FAN;
  const cards = order.map((index) => {
    const { tile, face_up } = zone.places[index];
    const attributes = {
      "data-art": tile?.art,
      "data-face": tile && pieces.faceOf(tile).order,
      "data-shown": face_up && zone.seen_by !== "all",
    };
    return drawPlace(pieces, zone, index, { tag: "card", attributes });
  });
  const size =
    seen < order.length &&
    order.length > 1 &&
    h("span.size", { "aria-hidden": "true" }, order.length);
  const attributes = {
    "data-shape": "hand",
    "data-lie": isFan ? "fan" : "spread",
    "data-apart": hasWords,
    "--count": order.length,
    "--across": order.length || 1,
  };
  return frame(pieces, zone, attributes, h(isFan ? "div.fan" : "div.spread", {}, cards, size));
}

// Once it is on the page: shares a hand that is too long for one row evenly among several.
export function balanceRows(spread) {
  const cards = spread.querySelectorAll(".card");
  if (!cards.length || spread.closest("[data-apart]")) return;
  spread.style.setProperty("--room", `${spread.parentElement.clientWidth}px`);
  spread.style.setProperty("--across", cards.length);
  const room = spread.clientWidth / cards[0].offsetHeight;
  const most = Math.max(Math.round((room - 1) / CARD_SHOWING) + 1, 1);
  spread.style.setProperty("--across", Math.ceil(cards.length / Math.ceil(cards.length / most)));
}
