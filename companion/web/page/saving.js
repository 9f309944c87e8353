// Hands over the file that a dialog offers, as a download or through the share sheet.

import { h, make } from "./draw/dom.js";
import { sources } from "./draw/pictures.js";

/** @import { Block } from "./types.js" */

const DOWNLOAD_MS = 60_000;

/** A download fails in an iPhone's home-screen app, or covers it for good. The share sheet has "Save to Files". */
const isOnAppleHomeScreen = () => /** @type {any} */ (navigator).standalone === true;

/** @type {{key: string, file: Promise<File>} | undefined} */
let offered;

/**
 * Fetches it ahead, because the share sheet opens only within a moment of the tap.
 * Returns whether sharing deserves a button of its own.
 * @param {Block} block
 */
export function prepareFile({ key, name, media_type: type }) {
  if (offered?.key !== key) {
    const file = sources.resource(key).then((data) => (data ? new File([data], name, { type }) : Promise.reject()));
    offered = { key, file };
    file.catch(() => {
      if (offered?.file === file) offered = undefined;
    });
  }
  return !isOnAppleHomeScreen() && Boolean(navigator.canShare?.({ files: [new File([" "], name, { type })] }));
}

/** @param {File} file */
function download(file) {
  const address = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  make(h("a", { href: address, download: file.name })).click();
  setTimeout(() => URL.revokeObjectURL(address), DOWNLOAD_MS);
}

/**
 * @param {string} way "save" or "share".
 * @returns {Promise<"shared" | "downloaded" | null>} Null if the user closed the share sheet.
 */
export async function handOver(way) {
  const file = await (offered?.file ?? Promise.reject());
  if (way === "share" || isOnAppleHomeScreen()) {
    try {
      await navigator.share({ files: [file] });
      return "shared";
    } catch (error) {
      if (/** @type {Error} */ (error).name === "AbortError") return null;
      // Chrome refuses most kinds of file only now.
      if (isOnAppleHomeScreen()) throw error;
    }
  }
  download(file);
  return "downloaded";
}
