// The second half of a double tap counts only on a control that was there for the first half.

// Between the halves: the usual limit for a double click.
const DOUBLE_TAP_MS = 500;
// Nobody has read a screen and aimed at it sooner than this after it was drawn.
const REACTION_MS = 300;

const CONTROLS = "button, label, a, input, [data-command], .frame, .shade";

/** What was on offer at the last tap that counted. @type {Set<string>} */
let offered = new Set();
let guardedUntil = 0;
let awaitsScreen = false;

/** Elements are reused from screen to screen, so a control is known by what it does. @param {Element} control */
const meaning = (control) =>
  [control.closest("[data-flow]"), control, ...control.querySelectorAll("[data-command]")]
    .map((each) => each?.getAttribute("data-flow") ?? each?.getAttribute("data-command") ?? each?.localName)
    .join();

/** A slow device draws the first tap's screen late. */
export function noteScreen() {
  if (awaitsScreen) guardedUntil = Math.max(guardedUntil, performance.now() + REACTION_MS);
  awaitsScreen = false;
}

/** Keys and screen readers are left alone. @param {HTMLElement} app */
export function ignoreDoubleTaps(app) {
  let isStray = false;

  /** @param {MouseEvent} event */
  function stopIfStray(event) {
    const control = /** @type {Element} */ (event.target).closest(CONTROLS);
    if (event.type === "pointerdown") isStray = false;
    isStray ||= control !== null && event.timeStamp < guardedUntil && !offered.has(meaning(control));
    if (!isStray) return;
    event.stopPropagation();
    event.preventDefault();
  }

  /** @param {MouseEvent} event */
  function noteTap(event) {
    if (event.detail === 0) return;
    stopIfStray(event);
    guardedUntil = event.timeStamp + DOUBLE_TAP_MS;
    if (isStray) return;
    offered = new Set([...app.querySelectorAll(CONTROLS)].filter((each) => !each.closest("[inert]")).map(meaning));
    awaitsScreen = true;
  }

  app.addEventListener("pointerdown", stopIfStray, true);
  app.addEventListener("click", noteTap, true);
}
