// Starts the page with no computer: the referee is Python in a worker, on this device.

import { lowerCurtain } from "../curtain.js";
import { asJpeg } from "../jpeg.js";
import { Page } from "../main.js";
import { FRAME_SIDE, grab } from "./frames.js";

/** @import { Transport } from "../types.js" */

// A module with one function that uses vector instructions and catches exceptions, as OpenCV and Python do.
const WASM_PROBE = "AGFzbQEAAAABBAFgAAADAgEACg0BCwAGQEEA/Q8aGQsL";

/** @type {Worker} */
let worker;
/** @type {Map<number, (answer: any) => void>} */
const awaited = new Map();
let asked = 0;
/** While this address exists, nothing was cancelled. A busy worker gets no messages, but can look it up. */
let goOn = URL.createObjectURL(new Blob());

/** @param {string} type @param {object} details @param {Transferable[]} [handedOver] @returns {Promise<any>} */
function ask(type, details, handedOver = []) {
  asked += 1;
  worker.postMessage({ type, id: asked, goOn, ...details }, handedOver);
  return new Promise((answer) => awaited.set(asked, answer));
}

/** @type {Transport} */
const transport = {
  frameSide: FRAME_SIDE,

  send(flow, command) {
    if (command.type === "back" && document.querySelector(".dialog [role=progressbar]")) {
      URL.revokeObjectURL(goOn);
      goOn = URL.createObjectURL(new Blob());
    }
    return ask("command", { flow, command });
  },

  resource: (key) => ask("resource", { key }),

  async sendFiles(flow, chosen) {
    const files = [];
    for (const file of chosen) files.push(await asJpeg(file));
    await ask("files", { flow, files });
  },

  async sendFrame(video, takenS) {
    const frame = await grab(video);
    await ask("frame", { frame, takenS }, [frame]);
  },

  sendPhoto: (photo) => ask("photo", { photo }),
};

const page = new Page(transport);

/** @param {string} key */
function fail(key) {
  worker.terminate();
  page.end(key, { again: () => location.reload() });
}

function isNewEnough() {
  const probe = Uint8Array.from(atob(WASM_PROBE), (char) => char.charCodeAt(0));
  const needed = [navigator.locks, navigator.mediaDevices, globalThis.OffscreenCanvas, globalThis.DecompressionStream];
  return needed.every(Boolean) && CSS.supports("width", "1cqw") && globalThis.WebAssembly?.validate(probe);
}

/** Only once Python runs, so that the service worker finds the files in the browser's cache. */
async function settleIn() {
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
  if (!(await navigator.storage?.persist?.())) await ask("erasable", {});
}

function startWorker() {
  lowerCurtain("loading", { share: 0 });
  let started = false;
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = () => fail(started ? "crashed" : "not-loaded");
  worker.onmessage = ({ data }) => {
    if (data.type === "progress") lowerCurtain("loading", { share: data.share });
    if (data.type === "failed") fail(data.why);
    if (data.type === "screen") page.show(JSON.parse(data.screen));
    if (data.type === "answer") {
      awaited.get(data.id)?.(data.answer);
      awaited.delete(data.id);
    }
  };
  ask("start", { languages: [...navigator.languages] }).then(() => {
    started = true;
    settleIn();
  });
  // The lock is held for as long as this tab lives.
  return new Promise(() => {});
}

if (isNewEnough()) {
  // Two tabs would each write their own picture of the library over the other's.
  const name = "nessie-companion";
  navigator.locks
    .request(name, { ifAvailable: true }, (lock) => lock && startWorker())
    .then(() => {
      lowerCurtain("other-tab");
      return navigator.locks.request(name, startWorker);
    })
    .catch(() => page.end("no-storage"));
} else {
  page.end("too-old");
}
