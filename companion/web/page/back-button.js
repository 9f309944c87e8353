// Away from home, spare entries in the history take the browser's Back, and the page steps forward again.
// A new entry would not do: Chrome skips those that were added with no tap since the last Back.

// More than can be gone back before the page has stepped forward.
const SPARE_ENTRIES = 4;

const position = () => Number(history.state) || 0;

let wanted = 0;
let last = position();
let hasEntries = false;
/** Where the page's own step leads, while it is under way. @type {number | null} */
let heading = null;

/** At home, Back leaves the app at once. @param {boolean} isInside */
export function catchBackButton(isInside = wanted > 0) {
  wanted = isInside ? SPARE_ENTRIES : 0;
  if (heading !== null || last === wanted) return;
  if (hasEntries || last > wanted) {
    heading = wanted;
    history.go(wanted - last);
  } else {
    while (last < wanted) history.pushState(++last, "");
    hasEntries = true;
  }
}

/** @param {() => unknown} goBack */
export function listenForBack(goBack) {
  addEventListener("popstate", () => {
    if (position() !== heading && position() < last) goBack();
    [last, heading] = [position(), null];
    catchBackButton();
  });
  // Going to another site has dropped the entries ahead.
  addEventListener("pageshow", () => {
    [hasEntries, last, heading] = [false, position(), null];
  });
}
