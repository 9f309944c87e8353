// Elements whose content comes from Python or the camera, and not from a view.

import { h } from "./dom.js";

const LIVE_GAP_MS = 150;
const RETRY_MS = 1000;
const MOST_KEPT = 300;

export const sources = {
  /** @type {(key: string) => Promise<Blob | null>} */
  resource: async () => null,
  /** This device's camera, while it is the one that the views mean. @type {MediaStream | null} */
  stream: null,
};

/** The latest used is last. @type {Map<string, Promise<Blob | null>>} */
const kept = new Map();

/** Keys start again with each run of Python. */
export const forgetPictures = () => kept.clear();

/** @param {string} key */
export function fetchOnce(key) {
  const file = kept.get(key) ?? sources.resource(key);
  kept.delete(key);
  kept.set(key, file);
  file.catch(() => kept.delete(key));
  if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
  return file;
}

/** @param {HTMLImageElement} image @param {Blob | null} file */
async function load(image, file) {
  if (!file) return;
  const address = URL.createObjectURL(file);
  image.src = address;
  await image.decode().catch(() => {});
  URL.revokeObjectURL(address);
}

class KeyedPicture extends HTMLElement {
  static observedAttributes = ["key"];
  #image = /** @type {HTMLImageElement} */ (h("img", { alt: "", draggable: "false" }));

  connectedCallback() {
    this.append(this.#image);
    this.attributeChangedCallback();
  }

  async attributeChangedCallback() {
    const key = this.getAttribute("key");
    if (!key || !this.isConnected) return;
    try {
      const file = await fetchOnce(key);
      if (key === this.getAttribute("key")) await load(this.#image, file);
    } catch {
      setTimeout(() => this.attributeChangedCallback(), RETRY_MS);
    }
  }
}

class LivePicture extends HTMLElement {
  async connectedCallback() {
    const video = /** @type {HTMLVideoElement} */ (h("video", { playsinline: true, autoplay: true }));
    const image = /** @type {HTMLImageElement} */ (h("img", { alt: "" }));
    video.muted = true;
    while (this.isConnected) {
      const { stream } = sources;
      const shown = stream ? video : image;
      if (this.firstChild !== shown) this.replaceChildren(shown);
      if (video.srcObject !== stream) video.srcObject = stream;
      if (stream && video.paused) video.play().catch(() => {});
      if (!stream && !document.hidden) await load(image, await sources.resource("camera").catch(() => null));
      await new Promise((wake) => setTimeout(wake, stream ? RETRY_MS : LIVE_GAP_MS));
    }
    video.srcObject = null;
  }
}

customElements.define("keyed-picture", KeyedPicture);
customElements.define("live-picture", LivePicture);

/** @param {string} key @param {string} [label] What it shows. An ornament has none. */
export const picture = (key, label) =>
  h("keyed-picture", { key, role: label ? "img" : null, "aria-label": label || null });
