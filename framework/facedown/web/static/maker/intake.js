// Where photos, sheets and words come in.

import { guarded, h } from "../dom.js";
import { megabytes } from "./uploads.js";

const SHEETS = ".csv,.tsv,.txt,.xlsx";
const EXAMPLE = "Lion\ndog, Hund\n6 × 7 = 42";

// A button that opens the device's own picker.
export function filePicker(label, attributes, take) {
  const onchange = () => {
    take([...input.files]);
    input.value = "";
  };
  const input = h("input", { type: "file", hidden: true, onchange, ...attributes });
  return [h("button", { type: "button", onclick: () => input.click() }, label), input];
}

export function intake(draft, uploads) {
  const { limits } = draft;
  const add = (files) => uploads.add(files);
  const photos = filePicker(
    "Add photos",
    { accept: "image/*", multiple: true, name: "photos" },
    add,
  );
  const sheets = filePicker("Add a sheet", { accept: SHEETS, multiple: true, name: "sheets" }, add);
  photos[0].classList.add("primary");
  return h(
    "section.intake",
    { "aria-label": "Add tiles" },
    h(
      "div.files",
      {},
      h("h2", {}, "Photos or a sheet"),
      h("p", {}, "Each photo becomes a pair, and so does each row of a sheet."),
      h("p.drop-hint", {}, "You can also drop them anywhere on this page."),
      h("div.buttons", {}, photos, sheets),
      h(
        "small",
        {},
        `Up to ${limits.most_pairs} pairs. A photo can have ${megabytes(limits.photo_bytes)}, ` +
          `and a sheet (.xlsx, .csv, .tsv or .txt) ${megabytes(limits.sheet_bytes)}.`,
      ),
    ),
    typing(draft, uploads),
    report(uploads),
  );
}

function typing(draft, uploads) {
  const storageKey = `typed ${draft.token}`;
  const keep = () =>
    box.value ? localStorage.setItem(storageKey, box.value) : localStorage.removeItem(storageKey);
  const box = h("textarea", {
    rows: 3,
    placeholder: EXAMPLE,
    dir: "auto",
    autocapitalize: "off",
    "aria-label": "Pairs, one on each line",
    oninput: keep,
    onkeydown: (event) =>
      event.key === "Enter" && (event.ctrlKey || event.metaKey) && button.click(),
  });
  box.value = localStorage.getItem(storageKey) ?? "";
  const add = async () => {
    if (!box.value.trim()) return box.focus();
    box.readOnly = button.disabled = true;
    try {
      box.value = await uploads.addText(box.value);
      keep();
    } finally {
      box.readOnly = button.disabled = false;
    }
  };
  const button = h("button", { type: "button", onclick: guarded(add) }, "Add these pairs");
  return h(
    "div.typing",
    {},
    h("h2", {}, "Words"),
    h("p", {}, "One pair on each line: a word, or two with a comma or = between them."),
    box,
    h("div.buttons", {}, button),
  );
}

function report(uploads) {
  const [progress, notes] = [h("p.sending", { role: "status" }), h("div.notes", { role: "alert" })];
  let shown = 0;
  uploads.addEventListener("change", () => {
    const [next, ...others] = uploads.waiting;
    const more = others.length ? `, and then ${others.length} more` : "";
    progress.textContent = next ? `Adding ${next.file.name}${more}…` : "";
    if (shown === uploads.notes.length) return;
    shown = uploads.notes.length;
    const list = h(
      "ul",
      {},
      uploads.notes.map((note) => h("li", {}, note)),
    );
    const dismiss = h("button", { onclick: () => uploads.dismissNotes() }, "OK");
    notes.replaceChildren(...(shown ? [list, dismiss] : []));
  });
  return h("div.report", {}, progress, notes);
}
