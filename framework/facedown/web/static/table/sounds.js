// Quiet sounds, made on the spot. One depends only on what everybody may know of an event.

import { isOn } from "./settings.js";

const LOUDNESS = 0.07;
const [ATTACK, SILENT] = [0.008, 0.0001];

// Notes are in semitones from the A above middle C, `gap` seconds apart, and each rings `length`.
const TUNES = {
  flip: { notes: [7], length: 0.09 },
  down: { notes: [-5], length: 0.09 },
  slide: { notes: [-9, -7], gap: 0.04, length: 0.08 },
  gain: { notes: [7, 12], gap: 0.09, length: 0.22 },
  roll: { notes: [-2, -7, 0, -5, -9], gap: 0.055, length: 0.04 },
  step: { notes: [-12, -10], gap: 0.1, length: 0.1 },
  turn: { notes: [3, 10], gap: 0.14, length: 0.35 },
  win: { notes: [3, 7, 10, 15], gap: 0.14, length: 0.5 },
  loss: { notes: [3, -2, -6], gap: 0.22, length: 0.5 },
};
const BY_KIND = {
  revealed: "flip",
  turned_down: "down",
  rolled: "roll",
  advanced: "step",
  marker_moved: "step",
  moved: "slide",
  laid: "slide",
  rotated: "flip",
  written: "step",
  swapped: "slide",
  shuffled: "slide",
  maybe_swapped: "slide", // the same, whether or not they were
};

export function tuneFor(event) {
  return event.kind === "moved" && "side" in event.to ? "gain" : BY_KIND[event.kind];
}

let audio = null;

export const loudspeaker = () => audio;

// iOS lets sound begin only during a touch, and stops it again when the device sleeps.
export async function unlockSounds() {
  if (!isOn("sounds") || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") await audio.resume().catch(() => {});
}

export function sound(name) {
  if (!name || !isOn("sounds") || !audio || document.hidden) return;
  // Notes for a context that stands still would all ring at once when it goes on.
  if (audio.state !== "running") return;
  const { notes, gap = 0, length } = TUNES[name];
  for (const [n, note] of notes.entries()) ring(note, audio.currentTime + n * gap, length);
}

function ring(note, start, length) {
  const [tone, volume] = [audio.createOscillator(), audio.createGain()];
  tone.type = "triangle";
  tone.frequency.value = 440 * 2 ** (note / 12);
  volume.gain.setValueAtTime(SILENT, start);
  volume.gain.exponentialRampToValueAtTime(LOUDNESS, start + ATTACK);
  volume.gain.exponentialRampToValueAtTime(SILENT, start + length);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + length);
}
