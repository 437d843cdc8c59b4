// Draws each side's panel: its name, scores, abilities, area and own zones.

import { h, notice, picture, titled } from "./dom.js";
import { describe } from "./pieces.js";
import { drawZone, zonesOf } from "./zones.js";

export function drawSide(pieces, number) {
  const { sides, seat } = pieces.view;
  const [side, name] = [sides[number], pieces.sideNames[number]];
  const zones = zonesOf(pieces.view, number).map((zone) => drawZone(pieces, zone));
  const hasPawns = Object.keys(side.markers).length > 0;
  const attributes = {
    "aria-label": name,
    "aria-current": side.seats.includes(seat) && "true",
    "--seat": number,
    "data-key": `side ${number}`,
    "data-out": !side.playing,
  };
  const header = h(
    "header",
    {},
    h("span.avatar", { "aria-hidden": "true" }, hasPawns ? pieces.initial(number) : number + 1),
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
    return h("span.score", attributes, label, h("b", {}, score), length > 0 && ` of ${length}`);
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
    const words = tile && pieces.faceOf(tile).words;
    const size = pieces.isWords(tile) && { "--ems": words.ems, "--lines": words.lines.length };
    return pieces.button(
      "held",
      `side ${number} index ${index}`,
      `${describe(tile)}${isSecret ? ", face down" : ""}`,
      { title: words && tile.name, "data-peeked": isSecret, ...size },
      pieces.face(tile),
      isSecret && h("span.mark", {}, "👁"),
    );
  };
  // Equal faces lie on one another, and different ones side by side.
  const drawSet = (set) => {
    const faces = new Set(set.map((index) => area[index].tile && pieces.faceOf(area[index].tile)));
    const lie = faces.size > 1 ? "data-apart" : "data-many";
    return h("span.set", { [lie]: set.length > 1 }, set.map(drawHeld));
  };
  return h("div.area", {}, grouped(area).map(drawSet));
}

// Positions in an area, with face-up tiles of one art together and the larger sets first.
function grouped(area) {
  const groups = new Map();
  area.forEach((held, index) => {
    const key = held.face_up ? held.tile.art : index;
    groups.set(key, [...(groups.get(key) ?? []), index]);
  });
  return [...groups.values()].sort((a, b) => b.length - a.length);
}
