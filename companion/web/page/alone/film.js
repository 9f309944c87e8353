// Referees a video from the device's gallery. The browser decodes it, so it takes whatever the phone records,
// turned upright. It plays only as fast as the referee reads, and no stretch of it is skipped.

import { grab } from "./frames.js";

/** @import { FilmWish } from "../types.js" */

// Seconds of video between frames, as from the camera, and how much later a frame may be.
const STEP_S = 0.125;
const SLACK_S = 0.1;
// A device that drops frames at one speed is tried at a slower one.
const SPEED = { first: 2, slowest: 0.5, factor: 0.9 };
// Playing brings no frame in Low Power Mode or under a covered page. Seeking still does.
const PLAY_PATIENCE_MS = 1000;
const IDLE_MS = 100;
// WebKit may give up on a file without an error.
const SILENCE_S = 30;

/** Whether it came to `event`, and not to an error or to silence. @param {HTMLVideoElement} video @param {string} event */
function arrives(video, event) {
  let timer = 0;
  return new Promise((done) => {
    Object.assign(video, { [`on${event}`]: () => done(true), onerror: () => done(false) });
    let silentS = 0;
    // Counted in steps, so that a page that was hidden or asleep is not blamed.
    timer = setInterval(() => !document.hidden && ++silentS > SILENCE_S && done(false), 1000);
  }).finally(() => clearInterval(timer));
}

export class Film {
  /** @type {FilmWish | null} */
  wish = null;
  #video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, className: "unseen" });
  #referee;
  #isStuck = false;

  /**
   * @param {{read: (frame: VideoFrame | ImageBitmap, number: number, timeS: number) => Promise<unknown>,
   *   end: (number: number, isWhole: boolean) => Promise<unknown>}} referee
   */
  constructor(referee) {
    this.#referee = referee;
  }

  /** The file stays where it is, however large. Returns whether the browser can show it. @param {File} file */
  async open(file) {
    const video = this.#video;
    URL.revokeObjectURL(video.src);
    document.body.append(Object.assign(video, { preload: "auto", src: URL.createObjectURL(file) }));
    return (await arrives(video, "loadedmetadata")) && video.videoWidth > 0;
  }

  /** How much of it has been read, or null while none is. */
  get share() {
    return this.wish && (this.#video.currentTime / this.#video.duration || 0);
  }

  /** @param {FilmWish | null} wish */
  follow(wish) {
    const isNew = wish && wish.number !== this.wish?.number;
    this.wish = wish;
    if (isNew) this.#readAll(wish.number, wish.start_s);
    if (!wish) this.#video.pause();
  }

  /** @param {number} number @param {number} startS */
  async #readAll(number, startS) {
    const video = this.#video;
    video.playbackRate = SPEED.first;
    /** @type {Promise<unknown> | null} */
    let reading = null;
    let timeS = await this.#seek(startS);
    while (timeS !== null && this.wish?.number === number) {
      // A frame that cannot be had is a gap, which the referee asks about.
      const frame = await grab(video).catch(() => null);
      if (reading || !this.wish?.running) video.pause();
      await reading;
      while (this.wish?.number === number && !this.wish.running) await new Promise((wake) => setTimeout(wake, IDLE_MS));
      reading =
        frame &&
        this.#referee.read(frame, number, timeS).then(() => {
          reading = null;
        });
      if (this.wish?.number === number) timeS = await this.#advance(timeS + STEP_S);
    }
    if (timeS === null) await this.#referee.end(number, !video.error && !this.#isStuck);
  }

  /** Seeking decodes from the last key frame each time, so playing comes first. @param {number} dueS */
  async #advance(dueS) {
    const video = this.#video;
    const reachedS = video.currentTime < dueS + SLACK_S && !video.ended ? await this.#playTo(dueS) : null;
    if (reachedS !== null && reachedS < dueS + SLACK_S) return reachedS;
    if (reachedS !== null) video.playbackRate = Math.max(SPEED.slowest, video.playbackRate * SPEED.factor);
    return this.#seek(dueS);
  }

  /** The time of the first frame shown from then on. @param {number} dueS @returns {Promise<number | null>} */
  #playTo(dueS) {
    const video = this.#video;
    return new Promise((done) => {
      /** @type {VideoFrameRequestCallback} */
      const check = (_, { mediaTime }) => (mediaTime < dueS ? video.requestVideoFrameCallback(check) : done(mediaTime));
      video.requestVideoFrameCallback(check);
      video.play().catch(() => done(null));
      setTimeout(done, PLAY_PATIENCE_MS, null);
    });
  }

  /** Null past the end, or where the file is damaged. @param {number} timeS */
  async #seek(timeS) {
    const video = this.#video;
    video.pause();
    if (video.error || timeS >= video.duration) return null;
    video.currentTime = timeS;
    this.#isStuck = !(await arrives(video, "seeked"));
    return this.#isStuck ? null : timeS;
  }
}
