// Sounds and toasts.

import { byId } from "./draw/dom.js";
import { sources } from "./draw/pictures.js";

const TOAST_MS = 4000;

/** @type {AudioContext | undefined} */
let speaker;
let toastTimer = 0;
/** Those that play or are being fetched. @type {Set<AudioBufferSourceNode>} */
const sounding = new Set();
/** @type {Map<string, AudioBuffer>} */
const tunes = new Map();

// Without this, an iPhone's silent switch mutes the referee, though the app shows its sound as on.
Object.assign(/** @type {any} */ (navigator).audioSession ?? {}, { type: "playback" });

// iOS plays only after sound was once begun inside a tap, and a call suspends it again.
document.addEventListener("click", () => {
  speaker ??= new AudioContext();
  speaker.resume().catch(() => {});
});

/** @param {string} key */
export async function playSound(key) {
  if (!speaker) return;
  const source = new AudioBufferSourceNode(speaker);
  sounding.add(source);
  source.onended = () => sounding.delete(source);
  if (!tunes.has(key)) {
    const file = await sources.resource(key);
    if (file) tunes.set(key, await speaker.decodeAudioData(await file.arrayBuffer()));
  }
  source.buffer = tunes.get(key) ?? null;
  if (!sounding.has(source) || speaker.state !== "running") return void sounding.delete(source);
  source.connect(speaker.destination);
  source.start();
}

export function stopSounds() {
  for (const source of sounding) source.disconnect();
  sounding.clear();
}

/** @param {string} text */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}
