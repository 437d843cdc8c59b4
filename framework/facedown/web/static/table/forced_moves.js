// Plays an only move by itself, for those who have asked for that.

import { sleep } from "../dom.js";
import { isBoard } from "./places.js";
import { isWatched, untilWatched } from "./playback.js";
import { isOn, speed } from "./settings.js";
import { untilSpoken } from "./speech.js";

/** @import { State } from "messages" */

const [SHORT_BEATS, LONG_BEATS] = [1.5, 5];
const SHORTEST_BEAT = 0.3; // seconds
const LONGEST_PROMPT = 6; // seconds

const undosIn = ({ game, position }) => `${game} ${position.split(".")[1]}`;

// A secret on the screen stays until its owner moves on.
const showsASecret = ({ private_to, view }) => private_to !== null || view.peeks.length > 0;

// The move may take away a chance to undo or to look, or turn down tiles that lie open.
/** @param {State} state */
function needsTime({ can_undo, look, now: { view } }) {
  const hidden = view.zones.filter((zone) => isBoard(zone) && zone.seen_by !== "all");
  const places = hidden.flatMap((zone) => zone.places);
  return can_undo || look || places.some((held) => held?.face_up);
}

export class ForcedMoves {
  #undos = null;
  #undoneTo = null;
  #waiting = null;

  constructor(page, choose) {
    this.page = page;
    this.choose = choose;
  }

  // Where an undo has led, the player decides: they may want to go back further.
  /** @param {State} state */
  async rest(state) {
    this.cancel();
    const [undos, place] = [undosIn(state), `${state.game} ${state.position}`];
    if (undos !== this.#undos && !state.position.endsWith(".0")) this.#undoneTo = place;
    this.#undos = undos;
    const { moves } = state.now.view;
    if (!isOn("forced") || moves.length !== 1) return;
    if (place === this.#undoneTo || showsASecret(state.now)) return;
    const beat = Math.max(state.pace, SHORTEST_BEAT) / speed();
    if (await this.#wait(beat * (needsTime(state) ? LONG_BEATS : SHORT_BEATS)))
      this.choose(moves[0].move);
  }

  cancel() {
    this.#waiting = null;
    this.page.removeAttribute("data-playing-itself");
  }

  // Whether the move is still wanted afterwards. Time behind a dialog does not count.
  async #wait(seconds) {
    const waiting = Symbol();
    this.#waiting = waiting;
    await untilWatched();
    await untilSpoken(LONGEST_PROMPT);
    if (this.#waiting !== waiting) return false;
    this.page.style.setProperty("--wait", `${seconds}s`);
    this.page.setAttribute("data-playing-itself", "");
    await sleep(seconds);
    if (this.#waiting !== waiting) return false;
    this.cancel();
    return isWatched() ? isOn("forced") : this.#wait(seconds);
  }
}
