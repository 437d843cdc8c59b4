// The page's copy of the server's state. Requests go one at a time, so answers come in order.

import { api, fetchAsHost, hostKey, notice } from "/static/dom.js";
import { fillIn } from "/static/media.js";

export class Session {
  state = null;
  box = null;
  eyes = "all";
  #last = Promise.resolve();

  constructor(changed) {
    this.changed = changed;
  }

  // Fetches the state if the server has a newer one.
  catchUp() {
    return this.#inTurn(async () => {
      if ((await ask("version")).version !== this.state?.version) await this.#fetch();
    });
  }

  // `action` may be a function, to be worked out once those before it are done.
  // A refusal is told, and gives no answer.
  act(action, refused) {
    return this.#inTurn(async () => {
      try {
        return await ask("actions", typeof action === "function" ? action() : action);
      } finally {
        await this.#fetch();
      }
    }).catch((error) => tell(error, refused));
  }

  lookThrough(eyes) {
    this.eyes = eyes;
    return this.#inTurn(() => this.#fetch()).catch(tell);
  }

  async #fetch() {
    const state = await ask(`state?eyes=${this.eyes}`);
    if (state.game && state.box !== this.state?.box) this.box = await fetchBox();
    if (Number(this.eyes) >= state.game?.names.length) this.eyes = "all";
    this.state = state;
    this.changed();
  }

  #inTurn(work) {
    const done = this.#last.then(work);
    this.#last = done.catch(() => {});
    return done;
  }
}

const ask = (path, body) => api(`workshop/${path}`, hostKey(), body).catch(markLost);

async function fetchBox() {
  const box = await ask("box");
  await fillIn(box.art, fetchAsHost).catch(markLost);
  return box;
}

function markLost(error) {
  throw Object.assign(error, { lost: !error.refused });
}

function tell(error, show = (reason) => notice(reason, 12)) {
  if (!error.refused && !error.lost) throw error;
  show(error.message);
}
