// Draws a tile's face: its picture, and its name as large as fits.

import { h, picture } from "./dom.js";

const RULER_SIZE = 100;
const [EASY_PIXELS, LEAST_PIXELS] = [13, 10];
const LEAST_FOR_A_CAPTION = 50; // pixels
const TIGHTEST = 0.7;
const SOFT_HYPHEN = "\u00ad";
const FONTS = {
  middle: "system-ui, Arial, sans-serif",
  caption: 'Georgia, "Iowan Old Style", "Times New Roman", serif',
};
const ruler = document.createElement("canvas").getContext("2d");

// The same as `face_key` in presenting/looks.py.
export function faceKey({ art, type, name, "face variant": variant = "", "face part": part }) {
  return [art, type, part ? `${variant}/${part}` : variant, name].join(" ");
}

// The same as `in_a_line` in presenting/line_breaks.py.
export const inALine = (name) => name.replaceAll("\n", " / ").replaceAll(SOFT_HYPHEN, "");

// `face` is what `tile_picture` gives. It fills its parent, which must be positioned.
export function drawFace(face, ...labels) {
  if (face.shape) return drawFitted(face.shape, labels);
  const name = face.words && drawName(face);
  const marks = { "data-words": face.words?.place, "data-labelled": labels.flat().some(Boolean) };
  // A picture that must be whole gets the room that its caption leaves.
  const isAbove = name && !face.fills;
  if (isAbove) name.append(picture(face));
  if (isAbove) name.toggleAttribute("data-whole", !face.emblem);
  return h("span.face", marks, !isAbove && picture(face), labels, name);
}

// As large as a square parent holds.
function drawFitted(shape, labels) {
  const share = (side) => `${(100 * side) / Math.max(shape.width, shape.height)}%`;
  const size = { "--shape-width": share(shape.width), "--shape-height": share(shape.height) };
  return h("span.fitted", size, drawShape(shape, labels));
}

// What presenting/pictures/shapes.py describes. It fills its parent, edge to edge.
export function drawShape({ clip, layers, labels: corner }, ...labels) {
  const placed = (box) => ({
    "--box": `${box[1]}% auto auto ${box[0]}%`,
    "--box-width": `${box[2]}%`,
    "--box-height": `${box[3]}%`,
  });
  const drawLayer = (layer) =>
    h(
      "span.layer",
      { ...placed(layer.box), "--transform": layer.transform, "--cut": layer.clip },
      picture(layer),
      layer.words && drawName(layer),
    );
  return h(
    "span.shape",
    {},
    h("span.layers", { "--clip": clip }, layers.map(drawLayer)),
    h("span.layer", placed(corner), labels),
  );
}

// The server can only estimate how wide the lines are in this device's fonts.
function drawName({ words: { place, lines, dir, lang, text }, ink }) {
  ruler.font = `700 ${RULER_SIZE}px ${FONTS[place]}`;
  const drawn = lines.map((line) => line.trim().replace(/\u00ad$/, "-"));
  const widths = drawn.map((line) => ruler.measureText(line).width / RULER_SIZE);
  const size = { "--ems": Math.max(...widths, 1), "--lines": lines.length };
  const lettering = h(
    "span.lettering",
    { "data-place": place, "--letters": ink, ...size },
    h("span.name", { dir, lang: lang || null, "data-text": text }, lines.map(drawLine)),
  );
  sizes.observe(lettering);
  return lettering;
}

const drawLine = (line) =>
  h("span", { "data-hyphen": line.endsWith(SOFT_HYPHEN) }, line.replaceAll(SOFT_HYPHEN, ""));

// A drawn name, in one line.
export const spelt = ({ dir, lang, dataset }) =>
  h("span", { dir, lang: lang || null }, dataset.text);

// On a small tile, letters are made narrower before they are made smaller.
const sizes = new ResizeObserver((entries) => {
  const all = entries.map((entry) => /** @type {HTMLElement} */ (entry.target));
  const drawn = all.filter((lettering) => lettering.isConnected);
  for (const lettering of all) if (!lettering.isConnected) sizes.unobserve(lettering);
  for (const { target, contentRect } of entries) noteSize(target, contentRect);
  const squeeze = (factors) => {
    for (const [n, lettering] of drawn.entries())
      lettering.style.setProperty("--squeeze", factors[n]);
    return drawn.map((each) =>
      Number.parseFloat(getComputedStyle(each.firstElementChild).fontSize),
    );
  };
  const [natural, tallest] = [1, TIGHTEST].map((factor) => squeeze(drawn.map(() => factor)));
  squeeze(natural.map((size, n) => Math.min(size / Math.min(tallest[n], EASY_PIXELS), 1)));
  for (const [n, lettering] of drawn.entries())
    lettering.toggleAttribute("data-tiny", tallest[n] < LEAST_PIXELS);
  for (const readout of document.querySelectorAll(".readout")) spellOut(readout);
});

// In place of container units, which older iPads lack.
function noteSize(lettering, { width, height }) {
  lettering.style.setProperty("--wide", `${width / 100}px`);
  lettering.style.setProperty("--high", `${height / 100}px`);
  lettering.toggleAttribute("data-narrow", width <= LEAST_FOR_A_CAPTION);
}

// Follows a grid, and repeats those of its words that are too small to read there.
export const drawReadout = () => h("p.readout", { "aria-hidden": "true" });

function spellOut(readout) {
  const names = readout.parentElement.querySelectorAll('[data-tiny][data-place="middle"] > .name');
  readout.replaceChildren(...[...names].map(spelt));
}
