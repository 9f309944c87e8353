// Sounds and toasts.

import { byId } from "./draw/dom.js";
import { sources } from "./draw/pictures.js";

const TOAST_MS = 4000;
// A sound's end is still on its way to a wireless speaker.
const RINGING_MS = 500;
// A speaker that a call has taken wakes when the call ends, which is too late for the sound.
const WAKING_MS = 1000;

/** @type {AudioContext | undefined} */
let speaker;
let toastTimer = 0;
let restTimer = 0;
/** Those that play or are being fetched. @type {Set<AudioBufferSourceNode>} */
const sounding = new Set();
/** @type {Map<string, AudioBuffer>} */
const tunes = new Map();

// Without this, an iPhone's silent switch mutes the referee, though the app shows its sound as on.
const { audioSession } = /** @type {any} */ (navigator);
Object.assign(audioSession ?? {}, { type: "playback" });

/** A speaker that runs keeps the device busy, even with silence. Safari's may not wake without a tap, so it runs on. */
function restSoon() {
  if (audioSession) return;
  clearTimeout(restTimer);
  restTimer = setTimeout(() => sounding.size === 0 && speaker?.suspend().catch(() => {}), RINGING_MS);
}

// iOS plays only after sound was once begun inside a tap.
document.addEventListener("click", () => {
  speaker ??= new AudioContext();
  speaker.resume().then(restSoon, () => {});
});

/** @param {string} key */
export async function playSound(key) {
  if (!speaker) return;
  const source = new AudioBufferSourceNode(speaker);
  sounding.add(source);
  const end = () => {
    sounding.delete(source);
    restSoon();
  };
  source.onended = end;
  if (!tunes.has(key)) {
    const file = await sources.resource(key);
    if (file) tunes.set(key, await speaker.decodeAudioData(await file.arrayBuffer()));
  }
  source.buffer = tunes.get(key) ?? null;
  await Promise.race([speaker.resume(), new Promise((late) => setTimeout(late, WAKING_MS))]).catch(() => {});
  if (!source.buffer || !sounding.has(source) || speaker.state !== "running") return end();
  source.connect(speaker.destination);
  source.start();
}

export function stopSounds() {
  for (const source of sounding) source.disconnect();
  sounding.clear();
  restSoon();
}

/** @param {string} text */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}
