// A trace's notes as a list, in which each can be opened to show what explains it.

import { h } from "/static/dom.js";

const MARKS = { true: ["✓", "yes"], false: ["✗", "no"], null: ["•", ""] };

export const fileName = (file) => file.split(/[\\/]/).at(-1);

export function drawPlace(place, showSource) {
  const label = place.line ? `${fileName(place.file)}:${place.line}` : fileName(place.file);
  const show = (event) => {
    event.preventDefault(); // or it would also open the note that it stands in
    showSource(place);
  };
  return h("button.place", { title: place.file, onclick: show }, label);
}

export function drawNotes(notes, showSource, under = null) {
  return h(
    "ul.notes",
    {},
    notes.map((note) => drawNote(note, showSource, under)),
  );
}

function drawNote(note, showSource, under) {
  const { kind, rule, text, place, holds, details } = note;
  const isElsewhere = place && (place.line !== under?.line || place.file !== under?.file);
  const [mark, meaning] = MARKS[holds];
  const line = [
    h("span.mark", { role: "img", "aria-label": meaning }, kind === "effect" ? "→" : mark),
    h(
      "span.said",
      {},
      isElsewhere && drawPlace(place, showSource),
      rule && [h("code", {}, rule), kind === "value" && holds === null ? " = " : " "],
      h("span.text", {}, text),
    ),
  ];
  const attributes = { "data-kind": kind, "data-holds": `${holds}` };
  if (!details.length) return h("li", attributes, h("div.line", {}, line));
  // Endings are checked all the time, and mostly in vain.
  const open = kind !== "ending" || holds;
  const inside = drawNotes(details, showSource, place ?? under);
  return h("li", attributes, h("details", { open }, h("summary.line", {}, line), inside));
}
