// Elements whose content comes from Python or the camera, and not from a view.

import { h, make } from "./dom.js";

const LIVE_GAP_MS = 150;
const RETRY_MS = 1000;
const MOST_KEPT = 300;
// The curtain has loaded and decoded her already.
const NESSIE = new URL("../nessie.png", import.meta.url).href;

export const sources = {
  /** @type {(key: string) => Promise<Blob | null>} */
  resource: async () => null,
  /** This device's camera, while it is the one that the views mean. @type {MediaStream | null} */
  stream: null,
};

/** Addresses of files, the latest used last. A picture with one address is decoded once. @type {Map<string, Promise<string>>} */
const kept = new Map();

/** An image that is just loading it gets time to. @param {string} key */
function forget(key) {
  kept.get(key)?.then(
    (address) => setTimeout(URL.revokeObjectURL, RETRY_MS, address),
    () => {},
  );
  kept.delete(key);
}

/** Keys start again with each run of Python. */
export const forgetPictures = () => [...kept.keys()].forEach(forget);

/** @param {string} key */
const newAddress = (key) => sources.resource(key).then((file) => (file ? URL.createObjectURL(file) : ""));

/** Empty if there is no such file. @param {string} key */
function addressOf(key) {
  const address = kept.get(key) ?? (key === "art:nessie" ? Promise.resolve(NESSIE) : newAddress(key));
  kept.delete(key);
  kept.set(key, address);
  address.catch(() => kept.delete(key));
  if (kept.size > MOST_KEPT) forget([...kept.keys()][0]);
  return address;
}

/** @param {HTMLImageElement} image */
async function loadCameraPicture(image) {
  const address = await newAddress("camera").catch(() => "");
  if (!address) return;
  image.src = address;
  await image.decode().catch(() => {});
  URL.revokeObjectURL(address);
}

class KeyedPicture extends HTMLElement {
  static observedAttributes = ["key"];
  #image = /** @type {HTMLImageElement} */ (make(h("img", { alt: "", draggable: "false" })));

  connectedCallback() {
    this.append(this.#image);
    this.attributeChangedCallback();
  }

  async attributeChangedCallback() {
    const key = this.getAttribute("key");
    if (!key || !this.isConnected) return;
    try {
      const address = await addressOf(key);
      if (address && key === this.getAttribute("key")) this.#image.src = address;
    } catch {
      setTimeout(() => this.attributeChangedCallback(), RETRY_MS);
    }
  }
}

let isHeld = false;

/** A video that plays has the screen drawn again and again, even if nothing in it moves. @param {boolean} held */
export function holdLivePicture(held) {
  if (!held && !isHeld) return;
  isHeld = held;
  for (const video of /** @type {NodeListOf<HTMLVideoElement>} */ (document.querySelectorAll("live-picture > video"))) {
    if (!held) video.play().catch(() => {});
    else if (video.readyState >= video.HAVE_CURRENT_DATA) video.pause();
  }
}

class LivePicture extends HTMLElement {
  async connectedCallback() {
    const video = /** @type {HTMLVideoElement} */ (make(h("video", { playsinline: true, autoplay: true })));
    const image = /** @type {HTMLImageElement} */ (make(h("img", { alt: "" })));
    video.muted = true;
    while (this.isConnected) {
      const { stream } = sources;
      const shown = stream ? video : image;
      if (this.firstChild !== shown) this.replaceChildren(shown);
      if (video.srcObject !== stream) video.srcObject = stream;
      if (stream && video.paused && !isHeld) video.play().catch(() => {});
      if (!stream && !document.hidden) await loadCameraPicture(image);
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
