// Sounds are synthesised, so there are no files to fetch or license.
import { preferences } from "./preferences.js";

/** Each tone is a start and a length in seconds, a pitch at each end in hertz, and a volume. */
const TONES = {
  move: [[0, 0.07, 420, 150, 0.5]],
  capture: [
    [0, 0.05, 760, 220, 0.5],
    [0.045, 0.09, 380, 110, 0.6],
  ],
  check: [
    [0, 0.07, 420, 150, 0.5],
    [0.06, 0.25, 880, 880, 0.16],
  ],
  notify: [
    [0, 0.16, 587, 587, 0.16],
    [0.12, 0.3, 784, 784, 0.16],
  ],
  lowTime: [0, 0.14, 0.28].map((start) => [start, 0.09, 1175, 1175, 0.16]),
  end: [523, 659, 784].map((pitch, index) => [0.1 + index * 0.11, 0.5, pitch, pitch, 0.14]),
};

const audio = new AudioContext();

// A browser may hold sound back until the visitor has touched the page.
for (const type of ["pointerdown", "pointerup", "keydown"]) {
  addEventListener(type, () => audio.resume(), { capture: true });
}

/** @param {keyof typeof TONES} name */
export function playSound(name) {
  if (!preferences.sound || audio.state !== "running") return;
  for (const [delay, length, from, to, volume] of TONES[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle" });
    const envelope = new GainNode(audio);
    tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
    envelope.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(1e-3, start + length);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
