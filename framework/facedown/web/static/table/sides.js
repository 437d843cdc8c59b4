// Draws each side's panel: its name, scores, abilities, area and own zones.

import { colourOf, member } from "../company.js";
import { h, notice, picture, titled } from "../dom.js";
import { drawZone, zonesOf } from "./zones.js";

const heldKey = (side, index) => `side ${side} index ${index}`;

export function drawSide(pieces, number) {
  const { sides, seat } = pieces.view;
  const [side, name] = [sides[number], pieces.sideNames[number]];
  const zones = zonesOf(pieces.view, number).map((zone) => drawZone(pieces, zone));
  const attributes = {
    "aria-label": name,
    "aria-current": side.seats.includes(seat) && "true",
    "--colour": colourOf(number),
    "data-key": `side ${number}`,
    "data-out": !side.playing,
    "data-offers": side.area.some((_, index) => pieces.moveAt(heldKey(number, index))),
    "data-seated": zones.length > 0,
  };
  const header = h(
    "header",
    {},
    h("span.members", {}, drawMembers(pieces, number)),
    h("h2", { title: name }, name),
    !side.playing && h("span.out", {}, "Out"),
    drawScores(pieces, number),
    h(
      "span.tokens",
      {},
      Object.keys(side.abilities).map((slot) => drawToken(pieces, number, slot)),
    ),
  );
  return h(
    "section.side",
    attributes,
    header,
    zones.length > 0 && h("div.zones", {}, zones),
    drawArea(pieces, number),
    drawChooser(pieces, number),
  );
}

// Each member's picture, and what is on the side's pawns where that is something else.
function drawMembers(pieces, number) {
  const { seats, markers } = pieces.view.sides[number];
  const members = seats.flatMap((seat) =>
    pieces.seats ? member(pieces.seats, seat, seat === pieces.view.seat) : [],
  );
  const sign = Object.keys(markers).length > 0 ? pieces.sign(number) : null;
  const isTold = members.length > 0 && [null, members[0].textContent].includes(sign);
  return [members, !isTold && h("span.avatar", { "aria-hidden": "true" }, sign ?? number + 1)];
}

function drawScores(pieces, number) {
  const side = pieces.view.sides[number];
  const scores = new Map([
    ...Object.entries(side.tracks),
    ...Object.entries(side.scores).slice(0, 1),
  ]);
  return [...scores].map(([what, score]) => {
    const isTrack = Object.hasOwn(side.tracks, what);
    const [look, length] = isTrack ? [pieces.look(what), pieces.view.track_lengths[what]] : [];
    const label = look && !look.stand_in ? picture(look, what) : `${what} `;
    const attributes = { title: titled(what), "data-key": `score ${number} ${what}` };
    return h(
      "span.score",
      attributes,
      h("span", {}, label),
      h("b", {}, score),
      length > 0 && ` of ${length}`,
    );
  });
}

// The whole panel is the button that chooses its side.
function drawChooser(pieces, number) {
  const key = `player ${number}`;
  const move = pieces.moveAt(key);
  return (
    move &&
    pieces.button(
      "chooser",
      key,
      pieces.sideNames[number],
      {},
      h("span", {}, titled(move.split(" ")[0])),
    )
  );
}

function drawToken(pieces, number, slot) {
  const side = pieces.view.sides[number];
  const { name, text } = side.ability_texts[slot];
  const about = `${name} (${side.abilities[slot] ? "active" : "inactive"}): ${text}`;
  const attributes = {
    "data-key": `token ${number} ${slot}`,
    "data-active": side.abilities[slot],
    title: about,
    "aria-label": about,
    onclick: () => notice(about, 6),
  };
  return h("button.token", attributes, picture(pieces.look(slot)));
}

function drawArea(pieces, number) {
  const { area } = pieces.view.sides[number];
  const drawHeld = (index) => {
    const { tile, face_up } = area[index];
    const isSecret = Boolean(tile) && !face_up;
    const words = tile && pieces.shown(tile).words;
    const size = pieces.isWords(tile) && { "--ems": words.ems, "--lines": words.lines.length };
    const button = pieces.button(
      "held",
      heldKey(number, index),
      `${pieces.describe(tile)}${isSecret ? ", face down" : ""}`,
      { title: words?.text, "data-peeked": isSecret, ...size },
      pieces.face(tile),
      isSecret && h("span.mark", {}, "👁"),
    );
    return pieces.readable(button, heldKey(number, index), area[index]);
  };
  // Equal faces lie on one another, and different ones side by side.
  const drawSet = (set) => {
    const faces = new Set(set.map((index) => area[index].tile && pieces.faceOf(area[index].tile)));
    const lie = faces.size > 1 ? "data-apart" : "data-many";
    const hasCaptions = [...faces].some((face) => face?.words?.place === "caption");
    return h(
      "span.set",
      { [lie]: set.length > 1, "data-captions": hasCaptions },
      set.map(drawHeld),
    );
  };
  return h("div.area", {}, grouped(area).map(drawSet));
}

// Positions in an area, with matching face-up tiles together and the larger sets first.
function grouped(area) {
  const groups = new Map();
  area.forEach((held, index) => {
    const key = held.face_up ? (held.group ?? held.tile.art) : index;
    groups.set(key, [...(groups.get(key) ?? []), index]);
  });
  return [...groups.values()].sort((a, b) => b.length - a.length);
}
