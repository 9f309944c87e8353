// Keeps the screen on. The browser lets go whenever the page is hidden, and Safari may want a tap first.

export class Awake {
  refused = false;
  /** @type {WakeLockSentinel | null} */
  #lock = null;
  #asking = false;

  /** Called again and again. @param {boolean} wanted */
  async keep(wanted) {
    if (!wanted) await this.#lock?.release();
    if (!wanted || document.hidden || this.#asking || this.#lock?.released === false) return;
    this.#asking = true;
    try {
      this.#lock = await navigator.wakeLock.request("screen");
      this.refused = false;
    } catch {
      this.refused = true;
    }
    this.#asking = false;
  }
}
