// Quiet sounds, made on the spot, and short vibrations. Each has a switch that holds for every game.

import { findAll } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";

const VOLUME = 0.07;

/** Each sound is a few notes: pitch in hertz, start and length in seconds. @type {Record<string, number[][]>} */
const SOUNDS = {
  card: [[190, 0, 0.06]],
  flip: [[520, 0, 0.07]],
  miss: [
    [330, 0, 0.1],
    [247, 0.1, 0.16],
  ],
  chime: [523, 659, 784].map((pitch, index) => [pitch, index * 0.08, 0.25]),
  win: [523, 659, 784, 1047, 784, 1047].map((pitch, index) => [pitch, index * 0.11, 0.35]),
  end: [523, 440, 392].map((pitch, index) => [pitch, index * 0.16, 0.3]),
};
/** @type {Record<string, number[]>} */
const VIBRATIONS = { turn: [15], chime: [20, 60, 20], win: [30, 70, 30, 70, 60] };

/** @type {AudioContext | undefined} */
let audio;
let touched = false;

/** @param {string} name */
function isOn(name) {
  return recall(`practice-${name}`) !== false;
}

/** @param {string | undefined} cue */
export function signal(cue) {
  if (!cue || !touched || document.hidden) return;
  if (cue in VIBRATIONS && "vibrate" in navigator && isOn("vibration")) navigator.vibrate(VIBRATIONS[cue]);
  if (!audio || !isOn("sound")) return;
  for (const [pitch, delay, length] of SOUNDS[cue] ?? []) {
    const start = audio.currentTime + delay;
    const note = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0, start);
    loudness.gain.linearRampToValueAtTime(VOLUME, start + 0.008);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + length);
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  }
}

// A browser allows sound and vibration only after a tap, and an iPhone suspends sound when it is put away.
function wake() {
  touched = true;
  if (!isOn("sound") || !("AudioContext" in window)) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}
addEventListener("click", wake, { capture: true });

for (const box of /** @type {HTMLInputElement[]} */ (findAll("[data-switch]"))) {
  const name = box.dataset.switch ?? "";
  box.checked = isOn(name);
  if (name === "vibration" && !("vibrate" in navigator)) box.closest("label")?.remove();
  box.addEventListener("change", () => {
    remember(`practice-${name}`, box.checked);
    wake();
    if (box.checked) signal(name === "sound" ? "flip" : "turn");
  });
}
