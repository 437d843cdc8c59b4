// A face of the draft, drawn as it will be at the table.

import { h, hostKey, send } from "../dom.js";
import { drawFace } from "../faces.js";
import { isBlank } from "./edits.js";
import { untilAnswered } from "./patience.js";

const NOTHING = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E";
const files = new Map();

// An element cannot send the host's key, so the file is fetched for it. `kind` is "tile" for the
// cropped photo, "whole" or "sound".
export function fileOf(draft, { photo, crop, sound }, kind) {
  const face = { tile: { photo, crop }, whole: { photo }, sound: { sound } }[kind];
  const body = JSON.stringify({ face, kind });
  const fetched = async () => (await send(`maker/${draft.token}/media`, hostKey(), body)).blob();
  const addressed = (blob) => ({ address: URL.createObjectURL(blob), type: blob.type });
  if (!files.has(body)) files.set(body, untilAnswered(fetched).then(addressed));
  return files.get(body);
}

// Draws `face` into `element`, unless that shows it already. The old face stays until the new one
// is ready, so that nothing flickers while somebody types.
export async function paint(element, draft, face) {
  const look = isBlank(face) ? { picture: NOTHING } : draft.lookOf(face);
  const wanted = JSON.stringify([look, face.photo, face.crop]);
  element.toggleAttribute(
    "data-sound",
    Boolean(face.sound && (face.photo || face.caption !== false)),
  );
  if (!look || element.painted === wanted) return;
  element.painted = wanted;
  let drawn;
  try {
    const picture = face.photo ? (await fileOf(draft, face, "tile")).address : look.picture;
    drawn = drawFace({ ...look, picture });
  } catch (error) {
    drawn = h("small", {}, error.message);
  }
  if (element.painted === wanted) element.replaceChildren(drawn);
}
