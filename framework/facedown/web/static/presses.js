// Turns presses into moves. One that comes while the last move is still being shown is kept, as
// long as the same player's turn goes on: it never becomes the next turn's move.

import { Pieces } from "./pieces.js";
import { isRepeat } from "./taps.js";

const turnOf = ({ game, now }) => [game, now.view.turn, now.view.seat, now.private_to].join();
const offers = (state, move) => state.now.view.moves.some((each) => each.move === move);
const moveAt = (state, key) => new Pieces(state.now.view, null, state.names).moveAt(key);
const pieceAt = (event) => event.target.closest("button[data-key]");

export class Presses {
  #atRest = null;
  #newest = null;
  #sent = null;
  #early = [];

  constructor(page, send) {
    this.send = send;
    page.addEventListener("click", (event) => this.#touch(pieceAt(event)), true);
    // A browser makes no click of a press whose piece was drawn anew under the finger.
    let held = null;
    page.addEventListener("pointerdown", (event) => (held = pieceAt(event)));
    page.addEventListener("pointerup", (event) => {
      const piece = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-key]");
      const isRedrawn = held && !held.isConnected && held.dataset.key === piece?.dataset.key;
      if (!isRedrawn || isRepeat(piece, event.timeStamp)) return;
      if (piece.dataset.move) this.choose(piece.dataset.move);
      else this.#touch(piece);
    });
  }

  // The table waits in this state, with its moves aglow.
  rest(state) {
    [this.#atRest, this.#newest] = [state, state];
    if (this.#sent?.position !== state.position) this.forget();
  }

  // No answer will come to the move that was sent.
  forget() {
    [this.#sent, this.#early] = [null, []];
  }

  // This state has come, but may not have been shown yet.
  arrive(state) {
    const isAsItWas = (moment) => !moment.hold && moment.private_to === state.now.private_to;
    const goesOn =
      this.#atRest && turnOf(state) === turnOf(this.#atRest) && state.moments.every(isAsItWas);
    this.#newest = goesOn && this.#newest ? state : null;
    this.#sendNext();
  }

  choose(move) {
    if (move === this.#sent?.move || this.#early.includes(move)) return;
    this.#early.push(move);
    this.#sendNext();
  }

  // A press on a piece that does not glow just now.
  #touch(piece) {
    if (!piece || piece.dataset.move || !this.#newest || !this.#sent) return;
    const move = moveAt(this.#newest, piece.dataset.key);
    if (move) this.choose(move);
  }

  #sendNext() {
    const state = this.#newest;
    if (state && state.position === this.#sent?.position) return;
    const move = this.#early.shift();
    if (!state || !offers(state, move)) {
      this.#early = [];
      return;
    }
    this.#sent = { move, position: state.position };
    this.send({ type: "move", ...this.#sent });
    for (const piece of document.querySelectorAll("[data-move], [data-shortcut]")) {
      delete piece.dataset.move;
      delete piece.dataset.shortcut;
    }
  }
}
