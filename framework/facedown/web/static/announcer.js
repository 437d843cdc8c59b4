// Decides what a screen lets the room hear: only ever what a spectator may know.

import { faceKey } from "./faces.js";
import { languageOf, partsOf } from "./languages.js";
import { isOn } from "./settings.js";
import { sound, tuneFor, unlockSounds } from "./sounds.js";
import { hush, speak, unlockSpeech, untilSpoken } from "./speech.js";

const MOST_WORDS = 4;
const LONGEST_WORDS = 3; // seconds

export const withoutCount = (prompt) => prompt.replace(/ \(\d+ of \d+\)/, "");

export class Announcer {
  #asked = "";
  #turn = "";
  #prompt = "";
  #isOnATile = false;

  constructor(art) {
    this.faces = art.faces;
    this.nearby = Object.values(art.faces)
      .flatMap((face) => face.words?.lines ?? [])
      .join(" ");
    for (const kind of ["touchend", "click", "keydown"]) addEventListener(kind, unlock, true);
  }

  // A look makes no sound, nor does anything else while the others look away.
  async show({ event, private_to }) {
    if (!event || private_to !== null) return;
    sound(tuneFor(event));
    const parts = event.parts ?? [event];
    if (event.kind !== "revealed" || parts.length > MOST_WORDS || !isOn("words")) return;
    for (const { tile } of parts) if (tile) this.readTile(tile);
    await untilSpoken(LONGEST_WORDS);
  }

  // For a tile that lies face up. A picture that has no caption is not named.
  readTile(tile) {
    if (!isOn("words") || !this.faces[faceKey(tile)].words) return;
    if (!this.#isOnATile) hush();
    this.#isOnATile = true;
    speak({ text: tile.name, language: languageOf(tile.name, this.nearby) });
  }

  // The table waits. `aloud` is the prompt as a spectator has it; the view's may hold a secret.
  rest({ game, position, names, aloud, now: { view } }) {
    const [asked, turn] = [`${game} ${position}`, `${game} ${view.turn} ${view.seat}`];
    if (asked === this.#asked) return;
    const isNewTurn = turn !== this.#turn;
    [this.#asked, this.#turn, this.#prompt] = [asked, turn, ""];
    if (!view.moves.length) return;
    const task = withoutCount(aloud || "Your turn");
    this.#prompt = `${names[view.seat]}. ${task}`;
    if (isNewTurn) sound("turn");
    this.say(isNewTurn ? this.#prompt : task);
  }

  end({ verdict, people, now: { view } }) {
    const { winners } = view.result;
    const isGlad = people.length ? people.some((seat) => winners.includes(seat)) : winners.length;
    sound(isGlad ? "win" : "loss");
    this.say(verdict);
  }

  repeat() {
    this.say(this.#prompt);
  }

  // A sentence that is the same for everybody. It cuts another short, but not a tile's word.
  say(sentence) {
    if (!sentence || !isOn("prompts")) return;
    if (!this.#isOnATile) hush();
    this.#isOnATile = false;
    for (const part of partsOf(sentence, this.nearby)) speak(part);
  }

  // Lets whoever has turned a switch hear what it does.
  async demonstrate(name, isOnNow) {
    hush();
    unlock();
    if (!isOnNow) return;
    if (name === "prompts") this.say(this.#prompt || "I will say what to do.");
    if (name === "words") speak({ text: "I will read the tiles.", language: "en" });
    if (name === "sounds") await unlockSounds().then(() => sound("turn"));
  }
}

function unlock() {
  unlockSounds();
  if (isOn("prompts") || isOn("words")) unlockSpeech();
}
