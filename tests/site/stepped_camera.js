// Put into the standalone page before it loads. It gives the worker each frame at the footage's own time, however
// slow the machine is. The frames are the real camera's: a gray band tells which one it is showing.

(() => {
  const GRAY_STEP = 32;
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 2).getContext("2d", { willReadFrequently: true })
  );
  const post = Worker.prototype.postMessage;
  /** @type {{gray: number, timeS: number, done: () => void} | null} */
  let due = null;
  let lastS = 0;

  /** Both bands, because Chromium may read its file while that is half rewritten. @param {VideoFrame} frame @param {number} gray */
  function shows(frame, gray) {
    pen.drawImage(frame, 0, 0, 1, 1, 0, 0, 1, 1);
    pen.drawImage(frame, 0, frame.displayHeight - 1, 1, 1, 0, 1, 1, 1);
    const { data } = pen.getImageData(0, 0, 1, 2);
    return [data[1], data[5]].every((level) => Math.abs(level - gray) < GRAY_STEP / 2);
  }

  Object.assign(Worker.prototype, {
    /** @this {Worker} @param {any} message @param {any} handedOver */
    postMessage(message, handedOver) {
      if (message.type === "frame") {
        if (due && shows(message.frame, due.gray)) {
          lastS = due.timeS;
          due.done();
          due = null;
        }
        // Any other frame has no later time than the last, so the referee does not want it.
        message.takenS = lastS;
      }
      post.call(this, message, handedOver);
    },
  });

  /** @param {number} gray @param {number} timeS */
  const awaitFrame = (gray, timeS) =>
    new Promise((done) => {
      due = { gray, timeS, done: () => done(true) };
    });
  Object.assign(globalThis, { awaitFrame });
})();
