// Starts the page with no computer: the referee is Python in a worker, on this device.

import { lowerCurtain, ownButton } from "../curtain.js";
import { noteError } from "../device.js";
import { holdLivePicture } from "../draw/pictures.js";
import { asJpeg } from "../jpeg.js";
import { Page } from "../main.js";
import { Film } from "./film.js";
import { FRAME_SIDE, grab } from "./frames.js";
import { becomeTheOnlyTab, holdOn } from "./one-tab.js";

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

const film = new Film({
  read: (frame, number, takenS) => ask("frame", { frame, takenS, film: number }, [frame]),
  end: (number, isWhole) => ask("film-over", { film: number, isWhole }),
});

/** A video stays here. Python gets its name, and its date if it can be played. @param {File} file */
const standInFor = async (file) => new File([(await film.open(file)) ? String(file.lastModified) : ""], file.name);

/** @type {Transport} */
const transport = {
  frameSide: FRAME_SIDE,

  send(flow, command) {
    if ("type" in command && command.type === "back" && document.querySelector(".dialog [role=progressbar]")) {
      URL.revokeObjectURL(goOn);
      goOn = URL.createObjectURL(new Blob());
    }
    return ask("command", { flow, command });
  },

  resource: (key) => ask("resource", { key }),

  async sendFiles(flow, chosen, accept) {
    const files = [];
    for (const file of chosen) files.push(await (accept === "video/*" ? standInFor(file) : asJpeg(file)));
    await ask("files", { flow, files });
  },

  async sendFrame(video, takenS) {
    const frame = await grab(video);
    const answer = await ask("frame", { frame, takenS }, [frame]);
    holdLivePicture(Boolean(answer?.atRest));
    return answer?.wantsNext;
  },

  sendPhoto: (photo) => ask("photo", { photo }),

  filmShare: () => film.share,
};

const page = new Page(transport);

/** Nobody is left waiting for it. */
function endWorker() {
  worker?.terminate();
  for (const answer of awaited.values()) answer(null);
  awaited.clear();
  film.follow(null);
}

/** @param {string} key @param {string} [button] The keys of their words. */
function fail(key, button = "again") {
  endWorker();
  page.end(key, { button: ownButton(button, () => location.reload()) });
}

function isNewEnough() {
  const probe = Uint8Array.from(atob(WASM_PROBE), (char) => char.charCodeAt(0));
  const needed = [navigator.locks, navigator.mediaDevices, globalThis.OffscreenCanvas, globalThis.DecompressionStream];
  return needed.every(Boolean) && globalThis.WebAssembly?.validate(probe);
}

/** Whether the app will open with no network. */
async function isKept() {
  const { active, installing } = await navigator.serviceWorker.register("service-worker.js");
  if (active || !installing) return true;
  return new Promise((done) => {
    installing.onstatechange = () => done(installing.state !== "redundant");
  });
}

/** Only once Python runs, so that the service worker finds the files in the browser's cache. */
async function settleIn() {
  ask("fetch-the-rest", {});
  isKept()
    .catch(() => Boolean(navigator.serviceWorker?.controller))
    .then((kept) => kept || ask("not-kept", {}));
  if (!(await navigator.storage?.persist?.())) await ask("erasable", {});
}

/** Gives true once it runs. @param {string} game The id of a game to go straight into. */
function startWorker(game = "") {
  page.end("loading", { share: 0 });
  let started = false;
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = () => fail(started ? "crashed" : "not-loaded");
  worker.onmessage = ({ data }) => {
    if (data.type === "progress") lowerCurtain("loading", { share: data.share });
    if (data.type === "failed") {
      noteError(data.error);
      fail(data.why);
    }
    if (data.type === "restart") {
      page.end("loading", { share: 0 });
      // Once this is answered, the frames that were on their way have been closed.
      ask("last", {}).then(() => {
        endWorker();
        startWorker(data.game);
      });
    }
    if (data.type === "screen") {
      const screen = JSON.parse(data.screen);
      started = true;
      holdOn(screen.unsaved);
      film.follow(screen.film ?? null);
      page.show(screen);
    }
    if (data.type === "answer") {
      awaited.get(data.id)?.(data.answer);
      awaited.delete(data.id);
    }
  };
  return ask("start", { languages: [...navigator.languages], game }).then(() => started);
}

if (!isSecureContext) page.end("not-secure");
else if (!isNewEnough()) page.end("too-old");
else {
  becomeTheOnlyTab({
    waiting: () => lowerCurtain("unsaved-tab"),
    start: () => startWorker().then((started) => (started ? settleIn() : undefined)),
    ousted: () => fail("other-tab", "use-here"),
  }).catch(() => page.end("no-storage"));
}
