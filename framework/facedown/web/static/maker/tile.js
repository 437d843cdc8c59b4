// A face of the draft, drawn as it will be at the table.

import { h, hostKey, send } from "../dom.js";
import { drawFace } from "../faces.js";
import { untilAnswered } from "./patience.js";

const NOTHING = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E";
const addresses = new Map();

// An image element cannot send the host's key, so the photo is fetched for it.
export function photoAddress(draft, { photo, crop }, whole = false) {
  const body = JSON.stringify({ face: { photo, crop: whole ? undefined : crop }, whole });
  const fetched = async () => (await send(`maker/${draft.token}/picture`, hostKey(), body)).blob();
  if (!addresses.has(body)) addresses.set(body, untilAnswered(fetched).then(URL.createObjectURL));
  return addresses.get(body);
}

// Draws `face` into `element`, unless that shows it already. The old face stays until the new one
// is ready, so that nothing flickers while somebody types.
export async function paint(element, draft, face) {
  const isBlank = !face.photo && !face.text.trim();
  const look = isBlank ? { picture: NOTHING } : draft.lookOf(face);
  const wanted = JSON.stringify([look, face.photo, face.crop]);
  if (!look || element.painted === wanted) return;
  element.painted = wanted;
  let drawn;
  try {
    drawn = drawFace(face.photo ? { ...look, picture: await photoAddress(draft, face) } : look);
  } catch (error) {
    drawn = h("small", {}, error.message);
  }
  if (element.painted === wanted) element.replaceChildren(drawn);
}
