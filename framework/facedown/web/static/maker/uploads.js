// Sends files to the server one by one, and adds what it finds in them to the draft.

import { hostKey, send } from "../dom.js";
import { addPairs, addPhoto, putPhoto } from "./edits.js";
import { untilAnswered } from "./patience.js";
import { entriesFor, forget, remember, waitingFor } from "./waiting_files.js";

const SHEET = /\.(csv|tsv|txt|xls[xmb]?|ods|numbers)$/i;

export const megabytes = (bytes) => `${Math.round(bytes / 1e6)} MB`;

// Fires "change" when `waiting` or `notes` have changed.
export class Uploads extends EventTarget {
  waiting = [];
  notes = [];

  constructor(draft) {
    super();
    this.draft = draft;
  }

  async resume() {
    this.#queue(await waitingFor(this.draft.token));
  }

  // `target` is the pair's key and the side that a photo is for, if it is not to be a new pair.
  add(files, target) {
    const entries = entriesFor(this.draft.token, files, target);
    remember(entries.filter(({ file }) => file.size <= this.draft.limits.photo_bytes));
    this.#queue(entries);
  }

  // Resolves to the lines that were not understood.
  async addText(text) {
    const found = await this.#post("maker/text", text);
    this.#addPairs(found, "");
    return found.rest.join("\n");
  }

  note(...notes) {
    this.notes.push(...notes);
    this.dispatchEvent(new Event("change"));
  }

  dismissNotes() {
    this.notes = [];
    this.note();
  }

  async #queue(entries) {
    const isUnderWay = this.waiting.length > 0;
    this.waiting.push(...entries);
    this.note();
    while (!isUnderWay && this.waiting.length) {
      const [entry] = this.waiting;
      await this.#upload(entry).catch((error) =>
        this.note(`Left out ${entry.file.name}: ${error.message}`),
      );
      await forget(entry);
      this.waiting.shift();
      this.note();
    }
  }

  async #upload({ file, target }) {
    const { limits, token } = this.draft;
    const isSheet = !target && SHEET.test(file.name);
    const limit = isSheet ? limits.sheet_bytes : limits.photo_bytes;
    if (file.size > limit) throw new Error(`it is larger than the limit of ${megabytes(limit)}.`);
    // Read first, as a file that is gone would fail in the same way as the network.
    const data = await file.arrayBuffer().catch(() => {
      throw new Error("it cannot be read.");
    });
    const query = new URLSearchParams({ name: file.name });
    if (isSheet) return this.#addPairs(await this.#post(`maker/sheet?${query}`, data), file.name);
    const photo = { ...(await this.#post(`maker/${token}/photo?${query}`, data)), file: file.name };
    this.draft.edit((design) => {
      const pair = design.pairs.find(({ key }) => key === target?.key);
      if (pair) return putPhoto(pair, target.side, photo);
      const left = addPhoto(design, photo, limits.most_pairs);
      if (left.repeats) throw new Error("it is here already.");
      if (left.surplus) throw new Error(`a game has at most ${limits.most_pairs} pairs.`);
    });
  }

  #addPairs({ pairs, notes }, source) {
    const most = this.draft.limits.most_pairs;
    const counted = (count) => `Left out ${count} ${count === 1 ? "pair" : "pairs"}`;
    this.draft.edit((design) => {
      const { repeats, surplus } = addPairs(design, pairs, most);
      if (repeats) notes.push(`${counted(repeats)} that the game has already.`);
      if (surplus) notes.push(`${counted(surplus)}, as a game has at most ${most}.`);
    });
    this.note(...notes.map((note) => (source ? `${source}: ${note}` : note)));
  }

  #post(path, body) {
    return untilAnswered(async () => (await send(path, hostKey(), body)).json());
  }
}
