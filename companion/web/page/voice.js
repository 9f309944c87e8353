// The voice. It keeps its own queue, because the browser's can only be emptied as a whole.

import { toast } from "./effects.js";
import { word } from "./words.js";

/** @typedef {{text: string, nameless: string, language: string, urgent: boolean}} Sentence */

// A find and whose turn it is. The oldest gives way, so the newest is always said.
const MOST_WAITING = 2;
// Browsers sometimes never report the end of a sentence. No voice is slower than this.
const LONGEST_MS = { sentence: 2000, letter: 150 };
// Apple's sound effects and robots. Safari marks them as the default, like every other voice.
const NOVELTY = /^com\.apple\.(speech\.synthesis\.voice|eloquence)\./;

/** @type {Sentence[]} */
let waiting = [];
/** @type {SpeechSynthesisUtterance | null} */
let saying = null;
/** @type {Set<string>} */
const voiceless = new Set();

// A browser loads its list of voices only once it has been asked for it.
globalThis.speechSynthesis?.getVoices();

// iOS speaks only after it was once made to inside a tap.
document.addEventListener("click", () => globalThis.speechSynthesis?.speak(new SpeechSynthesisUtterance("")), {
  once: true,
});

/** The best of those that say they are on the device. Android writes `en_US`. @param {string} language */
function voiceFor(language) {
  /** @param {SpeechSynthesisVoice} voice */
  const merit = (voice) =>
    4 * Number(!NOVELTY.test(voice.voiceURI)) +
    2 * Number(voice.default) +
    Number(voice.lang.replace("_", "-") === navigator.language);
  return globalThis.speechSynthesis
    ?.getVoices()
    .filter((voice) => voice.localService && voice.lang.startsWith(language))
    .sort((one, other) => merit(other) - merit(one))[0];
}

/** Android calls every voice local, also one that sends its text to a server. */
const maySendText = () => navigator.userAgent.includes("Android") && navigator.onLine;

function sayNext() {
  saying = null;
  const sentence = waiting.shift();
  const voice = sentence && voiceFor(sentence.language);
  if (!voice) return;
  const utterance = new SpeechSynthesisUtterance(maySendText() ? sentence.nameless : sentence.text);
  const goOn = () => saying === utterance && sayNext();
  saying = Object.assign(utterance, { voice, lang: voice.lang, onend: goOn, onerror: goOn });
  setTimeout(goOn, LONGEST_MS.sentence + LONGEST_MS.letter * sentence.text.length);
  speechSynthesis.speak(utterance);
}

/** @param {Sentence} sentence */
export function speak(sentence) {
  if (!voiceFor(sentence.language)) return tellNoVoice(sentence.language);
  if (sentence.urgent) hush();
  waiting = [...waiting, sentence].slice(-MOST_WAITING);
  if (!saying) sayNext();
}

export function hush() {
  [waiting, saying] = [[], null];
  globalThis.speechSynthesis?.cancel();
}

/** Once for each language, and never over another toast. @param {string} language */
function tellNoVoice(language) {
  if (voiceless.has(language) || document.getElementById("toast")?.textContent) return;
  voiceless.add(language);
  toast(word("no-voice"));
}
