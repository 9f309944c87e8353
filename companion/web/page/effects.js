// Sounds, the voice and toasts.

import { byId } from "./draw/dom.js";
import { fetchOnce } from "./draw/pictures.js";
import { word } from "./words.js";

const TOAST_MS = 4000;

/** @type {AudioContext | undefined} */
let speaker;
let toastTimer = 0;
/** @type {Set<string>} */
const voiceless = new Set();

// A browser loads its list of voices only once it has been asked for it.
globalThis.speechSynthesis?.getVoices();

// iOS plays and speaks only after each was once begun inside a tap, and a call suspends the sound again.
document.addEventListener("click", () => {
  if (!speaker) globalThis.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  speaker ??= new AudioContext();
  speaker.resume().catch(() => {});
});

/** @param {string} key */
export async function playSound(key) {
  const file = speaker && (await fetchOnce(key));
  if (!file || speaker?.state !== "running") return;
  const source = new AudioBufferSourceNode(speaker, {
    buffer: await speaker.decodeAudioData(await file.arrayBuffer()),
  });
  source.connect(speaker.destination);
  source.start();
}

/**
 * Only a voice on the device is used: any other would send the players' names to a server.
 * A sentence is dropped rather than left to wait behind another that is waiting.
 * @param {string} text @param {string} language @param {boolean} urgent
 */
export function speak(text, language, urgent) {
  const voices = globalThis.speechSynthesis
    ?.getVoices()
    .filter((each) => each.localService && each.lang.startsWith(language));
  const voice =
    voices?.find((each) => each.default) ?? voices?.find((each) => each.lang === navigator.language) ?? voices?.[0];
  if (!voice) return tellNoVoice(language);
  if (urgent) speechSynthesis.cancel();
  else if (speechSynthesis.pending) return;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

/** Once for each language, and never over another toast. @param {string} language */
function tellNoVoice(language) {
  if (voiceless.has(language) || byId("toast").textContent) return;
  voiceless.add(language);
  toast(word("no-voice"));
}

/** @param {string} text */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}
