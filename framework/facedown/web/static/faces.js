// Draws a tile's face: its picture, and its name as large as fits.

import { h, picture } from "./dom.js";

const RULER_SIZE = 100;
const FONTS = {
  middle: "system-ui, Arial, sans-serif",
  caption: 'Georgia, "Iowan Old Style", "Times New Roman", serif',
};
const ruler = document.createElement("canvas").getContext("2d");

// The same as `face_key` in presenting/looks.py.
export const faceKey = (tile) =>
  [tile.art, tile.type, tile["face variant"] ?? "", tile.name].join(" ");

// `face` is what `tile_picture` gives. It fills its parent, which must be positioned.
export function drawFace(face, ...labels) {
  const name = face.words && drawName(face);
  return h("span.face", { "data-words": face.words?.place }, picture(face), labels, name);
}

// The server can only estimate how wide the lines are in this device's fonts.
function drawName({ words: { place, lines, dir }, ink }) {
  ruler.font = `700 ${RULER_SIZE}px ${FONTS[place]}`;
  const widths = lines.map((line) => ruler.measureText(line.trim()).width / RULER_SIZE);
  const size = { "--ems": Math.max(...widths, 1), "--lines": lines.length };
  return h(
    "span.lettering",
    { "data-place": place, "--letters": ink, ...size },
    h(
      "span.name",
      { dir },
      lines.map((line) => h("span", {}, line)),
    ),
  );
}
