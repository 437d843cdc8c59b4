// Everything about one pair: what each tile shows, and how its photo is cropped.

import { closer, cross, open } from "../dialog.js";
import { h } from "../dom.js";
import { cropper } from "./cropper.js";
import { pairWithWord, write } from "./edits.js";
import { filePicker } from "./intake.js";
import { paint, photoAddress } from "./tile.js";

const button = (label, onclick) => h("button", { type: "button", onclick }, label);

export async function editPair(draft, uploads, pair) {
  const [body, status] = [h("div.both"), h("p.sending", { role: "status" })];
  const notesBefore = uploads.notes.length;
  let shape;

  const photoPicker = (label, side) =>
    filePicker(label, { accept: "image/*" }, (files) =>
      uploads.add(files, { key: pair.key, side }),
    );

  function panel(face, side) {
    const title = pair.faces.length === 1 ? "Both tiles" : `Tile ${side + 1}`;
    const dropPhoto = () => draft.edit(() => (pair.faces[side] = { text: face.text }));
    return h(
      "fieldset",
      {},
      h("legend", {}, title),
      face.photo ? photoFields(draft, face) : [h("span.preview"), textField(draft, face, "Words")],
      h(
        "div.buttons",
        {},
        photoPicker(face.photo ? "Another photo" : "Use a photo", side),
        face.photo && button("No photo", dropPhoto),
        side === 1 && button("Same as tile 1", () => draft.edit(() => pair.faces.pop())),
      ),
    );
  }

  const partnerPanel = () =>
    h(
      "fieldset",
      {},
      h("legend", {}, "Or two different tiles"),
      h("p", {}, "Players then match a picture with its word, or a question with its answer."),
      h(
        "div.buttons",
        {},
        button("Pair with a word", () => draft.edit(() => pairWithWord(pair))),
        photoPicker("Pair with a photo", 1),
      ),
    );

  function update() {
    if (!draft.design.pairs.includes(pair)) return body.closest("dialog")?.close();
    const now = JSON.stringify(pair.faces.map((face) => face.photo ?? ""));
    if (now !== shape) {
      body.replaceChildren(...pair.faces.map(panel), ...(pair.faces[1] ? [] : [partnerPanel()]));
      if (shape) [...body.querySelectorAll("input[type=text]")].at(-1).focus();
      shape = now;
    }
    pair.faces.forEach((face, side) => {
      const preview = body.children[side].querySelector(".preview");
      if (preview) paint(preview, draft, face);
    });
    status.textContent = uploads.waiting.length
      ? "Adding…"
      : uploads.notes.slice(notesBefore).at(-1);
  }

  const listening = new AbortController();
  for (const source of [draft, uploads])
    source.addEventListener("change", update, { signal: listening.signal });
  update();
  const title = `Pair ${draft.design.pairs.indexOf(pair) + 1}`;
  const done = h("div.buttons", {}, closer(".primary", {}, "Done"));
  await open("pair-dialog", title, cross(), h("h2", {}, title), body, status, done);
  listening.abort();
}

function textField(draft, face, label) {
  const input = h("input", {
    type: "text",
    value: face.text,
    maxlength: draft.limits.text,
    dir: "auto",
    oninput: () => draft.edit(() => write(face, input.value)),
  });
  return h("label.field", {}, h("span", {}, label), input);
}

function photoFields(draft, face) {
  const onchange = (event) => draft.edit(() => (face.caption = event.target.checked));
  const box = h("input", { type: "checkbox", checked: face.caption !== false, onchange });
  const setCrop = (crop) => draft.edit(() => (face.crop = crop));
  return [
    cropper(photoAddress(draft, face, true), face.crop, setCrop),
    textField(draft, face, "Name"),
    h("label.tick", {}, box, "Show the name on the tile"),
  ];
}
