// The phone's camera. One frame is on its way at a time, so slow Wi-Fi costs frames and never adds lag.

import { PHOTO_PATIENCE_MS, send, sleep } from "./net.js";

// A token may rest for only half a second, and must be seen still more than once.
const FRAME_GAP_MS = 125;
// Frames that take longer than this to send are made lighter, down to the lowest quality.
const SLOW_FRAME_MS = 250;
const QUALITY = { lowest: 0.6, highest: 0.85, step: 0.05, photo: 0.92 };
const LONG_SIDE = { frame: 1920, photo: 4096 };

const PROBLEMS = {
  NotAllowedError: "The browser may not use the camera. Allow it in this page's settings, then tap below.",
  NotFoundError: "This device has no camera.",
};
const BUSY = "The camera is not answering. Close any other app that is using it.";

export class Camera {
  problem = "";
  sending = false;
  #video;
  #canvas = document.createElement("canvas");
  #track = null;
  #forPhotos = false;
  #starting = false;
  #refused = false;
  #quality = QUALITY.highest;

  constructor(video) {
    this.#video = video;
    this.#sendForEver();
  }

  get running() {
    return this.#track?.readyState === "live";
  }

  // Called again and again: a lock or a call ends the camera, and this brings it back.
  async keepRunning(forPhotos) {
    if (this.running && this.#forPhotos === forPhotos) {
      if (this.#video.paused) this.#video.play().catch(() => {});
      return;
    }
    if (this.#starting || this.#refused || document.hidden) return;
    this.#starting = true;
    try {
      await this.#start(forPhotos);
      this.problem = "";
    } catch (error) {
      this.problem = PROBLEMS[error.name] ?? BUSY;
      this.#refused = error.name in PROBLEMS;
    } finally {
      this.#starting = false;
    }
  }

  askAgain() {
    this.#refused = false;
  }

  stop() {
    this.#track?.stop();
    this.#track = null;
    this.problem = "";
  }

  async sendPhoto() {
    await send("photo", await this.#jpeg(LONG_SIDE.photo, QUALITY.photo), PHOTO_PATIENCE_MS);
  }

  async #start(forPhotos) {
    this.#track?.stop();
    const [width, height] = forPhotos ? [3840, 2160] : [1920, 1080];
    const stream = await navigator.mediaDevices.getUserMedia({
      video: { facingMode: { ideal: "environment" }, width, height, frameRate: 15 },
    });
    [this.#track] = stream.getVideoTracks();
    this.#forPhotos = forPhotos;
    this.#video.srcObject = stream;
  }

  // The size is read each time, because turning the phone swaps width and height.
  #jpeg(longSide, quality) {
    const { videoWidth, videoHeight } = this.#video;
    const scale = Math.min(1, longSide / Math.max(videoWidth, videoHeight));
    const canvas = this.#canvas;
    [canvas.width, canvas.height] = [Math.round(videoWidth * scale), Math.round(videoHeight * scale)];
    canvas.getContext("2d").drawImage(this.#video, 0, 0, canvas.width, canvas.height);
    return new Promise((done) => canvas.toBlob(done, "image/jpeg", quality));
  }

  // A paused or muted video still shows its last picture, which must not pass for a live one.
  get hasPicture() {
    const video = this.#video;
    const playing = !video.paused && video.readyState >= video.HAVE_CURRENT_DATA;
    return this.running && !this.#track.muted && playing && !document.hidden;
  }

  async #sendForEver() {
    for (;;) {
      const gap = sleep(FRAME_GAP_MS);
      if (this.sending && this.hasPicture) await this.#sendFrame();
      await gap;
    }
  }

  async #sendFrame() {
    const start = performance.now();
    try {
      await send("frame", await this.#jpeg(LONG_SIDE.frame, this.#quality));
    } catch {
      // The frame is dropped. The page's polling reports a lost connection.
    }
    const change = performance.now() - start > SLOW_FRAME_MS ? -QUALITY.step : QUALITY.step;
    this.#quality = Math.max(QUALITY.lowest, Math.min(QUALITY.highest, this.#quality + change));
  }
}
