// This device's camera. One frame is on its way at a time, so a slow referee costs frames and never adds lag.

import { jpeg, PHOTO_QUALITY, PHOTO_SIDE } from "./jpeg.js";

/** @import { Transport } from "./types.js" */

// A token may rest for only half a second, and must be seen still more than once.
const FRAME_GAP_MS = 125;
// An iPhone asks again for a camera that was stopped, so an idle one is only blanked for this long.
const IDLE_MS = 15 * 60_000;
const STARTING_MS = 20_000;
// A camera that stays on but has delivered nothing for this long is started again.
const FROZEN_MS = 10_000;

/** @type {Record<string, string>} Those that only the user can mend. */
const REFUSALS = { NotAllowedError: "camera-denied", NotFoundError: "camera-missing" };

// Pixels along the picture while a photo may be taken.
const SHARP_SIDE = 3840;

/** @param {number} ms */
const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));

export class Camera {
  /** The key of a sentence in words.py, while there is no picture. */
  problem = "";
  sending = false;
  /** @type {MediaStream | null} */
  stream = null;
  #video;
  #transport;
  #sharp = false;
  /** @type {Promise<void> | null} */
  #starting = null;
  #lastWanted = 0;
  #framesCounted = 0;
  #frameCallback = 0;
  /** Null until the browser has reported a frame. @type {boolean | null} */
  #wasPresented = null;
  #lastFreshAt = 0;

  /** @param {HTMLVideoElement} video @param {Transport} transport */
  constructor(video, transport) {
    this.#video = video;
    this.#transport = transport;
    this.#sendForEver();
  }

  get #track() {
    return this.stream?.getVideoTracks().find((track) => track.readyState === "live");
  }

  get running() {
    return Boolean(this.#track?.enabled);
  }

  // A paused or muted video still shows its last picture, which must not pass for a live one.
  get #hasPicture() {
    const video = this.#video;
    const playing = !video.paused && video.readyState >= video.HAVE_CURRENT_DATA;
    return this.running && !this.#track?.muted && playing && !document.hidden;
  }

  /**
   * Whether the camera has delivered a frame since the last call. Browsers count them in one of two ways,
   * and one that has never counted any is believed.
   */
  #hasFreshFrame() {
    const count = this.#video.getVideoPlaybackQuality().totalVideoFrames;
    const hasAdvanced = count !== this.#framesCounted;
    const isFresh = hasAdvanced || (this.#wasPresented ?? count === 0);
    this.#framesCounted = count;
    this.#wasPresented &&= false;
    if (!hasAdvanced) {
      this.#video.cancelVideoFrameCallback?.(this.#frameCallback);
      this.#frameCallback = this.#video.requestVideoFrameCallback?.(() => {
        this.#wasPresented = true;
      });
    }
    return isFresh;
  }

  /** For a problem report. */
  get description() {
    const { width, height, frameRate } = this.#track?.getSettings() ?? {};
    return width ? `${width}×${height}, ${frameRate?.toFixed(0)} frames a second` : "";
  }

  /** Called again and again: a lock or a call ends the camera, and this brings it back. @param {boolean} sharp */
  async keepRunning(sharp) {
    this.#lastWanted = performance.now();
    const track = this.#track;
    if (track) {
      track.enabled = true;
      if (this.#video.paused) this.#video.play().catch(() => {});
      if (this.#sharp !== sharp) track.applyConstraints(this.#constraints(sharp)).catch(() => {});
      this.#sharp = sharp;
    } else if (!document.hidden && !Object.values(REFUSALS).includes(this.problem)) {
      this.#starting ??= this.#start(sharp);
      await this.#starting;
      this.#starting = null;
    }
  }

  askAgain() {
    this.problem = "";
    return this.keepRunning(this.#sharp);
  }

  rest() {
    const track = this.#track;
    if (track) track.enabled = false;
    if (performance.now() - this.#lastWanted > IDLE_MS) track?.stop();
  }

  /** The shutter may be tapped while the camera is still starting. */
  async sendPhoto() {
    const giveUp = performance.now() + STARTING_MS;
    while (!this.#hasPicture && performance.now() < giveUp) await pause(FRAME_GAP_MS);
    if (this.#hasPicture) await this.#transport.sendPhoto(await jpeg(this.#video, PHOTO_SIDE, PHOTO_QUALITY));
  }

  /** @param {boolean} sharp */
  #constraints(sharp) {
    const width = sharp ? SHARP_SIDE : this.#transport.frameSide;
    return { facingMode: { ideal: "environment" }, width, height: (width * 9) / 16, frameRate: 15 };
  }

  /** @param {boolean} sharp */
  async #start(sharp) {
    try {
      this.stream = await navigator.mediaDevices.getUserMedia({ video: this.#constraints(sharp) });
      this.#video.srcObject = this.stream;
      this.#sharp = sharp;
      this.problem = "";
    } catch (error) {
      this.problem = REFUSALS[/** @type {Error} */ (error).name] ?? "camera-busy";
    }
  }

  async #sendForEver() {
    for (;;) {
      const start = performance.now();
      let gaps = 1;
      if (!this.sending || !this.#hasPicture) this.#lastFreshAt = performance.now();
      else if (this.#hasFreshFrame()) {
        // A frame that fails is dropped. The transport reports a referee that is gone.
        if ((await this.#transport.sendFrame(this.#video, Date.now() / 1000).catch(() => {})) === false) gaps = 2;
        this.#lastFreshAt = performance.now();
      } else if (performance.now() - this.#lastFreshAt > FROZEN_MS) this.#track?.stop();
      await pause(start + gaps * FRAME_GAP_MS - performance.now());
    }
  }
}
