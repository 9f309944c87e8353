// Keeps the screen on. The browser lets go whenever the page is hidden, and Safari may want a tap first.

/** In a home-screen app before iOS 18.4, the lock is granted and does nothing. An iPad poses as a Mac. */
function isLockFeigned() {
  const { userAgent } = navigator;
  const [, major = 0, minor = 0] = userAgent.match(/Version\/(\d+)\.(\d+)/) ?? userAgent.match(/ OS (\d+)_(\d+)/) ?? [];
  return /** @type {any} */ (navigator).standalone === true && 100 * Number(major) + Number(minor) < 1804;
}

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
      this.refused = isLockFeigned();
    } catch {
      this.refused = true;
    }
    this.#asking = false;
  }
}
