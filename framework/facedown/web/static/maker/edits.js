// Changes to a design. A pair has a `key`, and one face that both tiles show or a face for each.

import { randomToken } from "./draft.js";

const identity = (faces) => JSON.stringify(faces.map((face) => face.photo || face.text).sort());
const isNamed = (face, file) =>
  face.file?.normalize().toLowerCase() === file.normalize().toLowerCase();
const isLonePhoto = ({ faces }) => faces.length === 1 && faces[0].photo;
const facesOf = (design) => design.pairs.flatMap((pair) => pair.faces);

// Returns how many were left out: as repeats, and as too many.
export function addPairs(design, pairs, most) {
  const left = { repeats: 0, surplus: 0 };
  for (const faces of pairs) {
    for (const face of faces) findPhoto(design, face);
    const added = identity(faces);
    if (design.pairs.length >= most) left.surplus += 1;
    else if (design.pairs.some((pair) => identity(pair.faces) === added)) left.repeats += 1;
    else design.pairs.push({ key: randomToken(), faces });
  }
  return left;
}

// A photo goes where a sheet has named its file, or else makes a pair of its own.
export function addPhoto(design, photo, most) {
  const waiting = facesOf(design).filter((face) => !face.photo && isNamed(face, photo.file));
  for (const face of waiting) Object.assign(face, photo, { caption: false });
  if (waiting.length) return { repeats: 0, surplus: 0 };
  if (facesOf(design).some((face) => face.photo === photo.photo)) return { repeats: 1, surplus: 0 };
  return addPairs(design, [[photo]], most);
}

// The same, where the photo came before the sheet.
function findPhoto(design, face) {
  if (face.photo || !face.file) return;
  const photo = facesOf(design).find((each) => each.photo && isNamed(each, face.file));
  if (!photo) return;
  Object.assign(face, structuredClone(photo), { caption: false });
  design.pairs = design.pairs.filter((pair) => !isLonePhoto(pair) || pair.faces[0] !== photo);
}

// `side` may be one more than the pair has.
export function putPhoto(pair, side, photo) {
  const old = pair.faces[side];
  const text = old?.photo || !old?.file ? old?.text : "";
  const caption = Math.max(pair.faces.length, side + 1) === 1;
  pair.faces[side] = { ...photo, text: text || photo.text, caption };
}

export function write(face, text) {
  face.text = text;
  if (!face.photo) delete face.file;
}

// A caption would give the answer away.
export function pairWithWord(pair) {
  const [first] = pair.faces;
  pair.faces[1] = { text: first.photo ? first.text : "" };
  if (first.photo) first.caption = false;
}

export const namedLonePhotos = (design) =>
  design.pairs.filter((pair) => isLonePhoto(pair) && pair.faces[0].text);
