// What the page adds to a problem report. See companion/household/diagnostics.py.

const KEY = "nessie-companion last error";

let lastError = "";
try {
  lastError = localStorage.getItem(KEY) ?? "";
} catch {
  // Then only this visit's errors are known.
}

/** It is kept over a reload, which is what follows a crash. @param {string} error */
export function noteError(error) {
  lastError = `${new Date().toISOString()} ${error}`;
  try {
    localStorage.setItem(KEY, lastError);
  } catch {
    // As above.
  }
}

// The address is cut off, because with a computer it holds the link's secret.
addEventListener("error", ({ message, filename, lineno }) =>
  noteError(`${message} at ${filename.split("/").pop()}:${lineno}`),
);
addEventListener("unhandledrejection", ({ reason }) => noteError(String(reason)));

/** @param {import("./camera.js").Camera} camera */
export function describeDevice(camera) {
  const place = matchMedia("(display-mode: standalone)").matches ? "home screen" : "tab";
  return {
    browser: `${navigator.userAgent}; ${place}; ${screen.width}×${screen.height}`,
    camera: camera.description,
    last_page_error: lastError,
  };
}
