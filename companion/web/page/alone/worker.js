// Runs companion/web/standalone/host.py. A screen goes to the page only after what it shows is stored.

import { isAtRest, pixelsOf, thumbnailOf } from "./frames.js";
import { startPython, Trouble } from "./python.js";
import { store } from "./storage.js";

const STORE_RETRY_MS = 2000;
// Play needs less than this. Teaching a box needs far more, which WebAssembly never gives back.
const BLOATED_BYTES = 160e6;
// Between two frames at the camera's full rate.
const FRAME_GAP_S = 0.125;

/** The `WorkerHost`. @type {any} */
let host;
let heapBytes = () => 0;
let fetchTheRest = () => {};
/** See start.js. */
let goOn = "";
let timer = 0;
/** Another worker is taking over, so nothing more may happen here. */
let isRetired = false;
let storeFailedAt = 0;
/** Everything that uses Python takes its turn here. */
let queue = Promise.resolve();

const browser = {
  /** @param {string} screen */
  show: (screen) => postMessage({ type: "screen", screen }),

  interrupted() {
    if (!goOn) return false;
    try {
      const request = new XMLHttpRequest();
      request.open("GET", goOn, false);
      request.send();
      return false;
    } catch {
      goOn = "";
      return true;
    }
  },
};

/** A Python value as a JavaScript one. @param {any} value */
function taken(value) {
  const copy = value?.toJs({ create_pyproxies: false });
  value?.destroy();
  return copy;
}

/** @param {Blob} file */
const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());

/** @type {Record<string, (message: any) => unknown>} */
const HANDLERS = {
  async start({ languages, game }) {
    const python = await startPython((share) => postMessage({ type: "progress", share }));
    host = python.pyimport("companion.web.standalone.host").WorkerHost(browser, languages, game);
    python.dropImported();
    heapBytes = () => python._module.HEAPU8.length;
    fetchTheRest = python.fetchTheRest;
  },

  command: ({ flow, command }) => host.send(flow, JSON.stringify(command)),

  resource({ key }) {
    const bytes = taken(host.resource(key));
    return bytes ? new Blob([bytes]) : null;
  },

  async files({ flow, files }) {
    // A file that cannot be read arrives empty, and Python says so.
    const contents = await Promise.all(
      files.map((/** @type {File} */ file) => bytesOf(file).catch(() => new Uint8Array())),
    );
    host.give_files(
      flow,
      files.map((/** @type {File} */ file) => file.name),
      contents,
    );
  },

  photo: async ({ photo }) => host.give_photo(await bytesOf(photo)),

  async frame({ frame, takenS, film = 0 }) {
    // A frame that cannot be read, as when the phone is locked that moment, is dropped.
    const thumbnail = host.wants_frame(takenS, film) && (await thumbnailOf(frame).catch(() => null));
    const part = thumbnail && taken(host.wanted_part(thumbnail));
    const pixels = part && (await pixelsOf(frame, part).catch(() => null));
    frame.close();
    if (pixels) host.give_frame(pixels);
    return { wantsNext: host.wants_frame_after(FRAME_GAP_S), atRest: thumbnail && isAtRest(thumbnail, takenS) };
  },

  "film-over": ({ film, isWhole }) => host.end_film(film, isWhole),

  "fetch-the-rest": () => void fetchTheRest(),

  erasable: () => host.storage_may_be_erased(),

  "not-kept": () => host.app_was_not_kept(),
};

async function save() {
  if (Date.now() - storeFailedAt < STORE_RETRY_MS) return;
  const changes = taken(host.unstored());
  try {
    if (changes.length > 0) await store(changes);
    storeFailedAt = 0;
  } catch {
    storeFailedAt = Date.now();
  }
  host.report_stored(!storeFailedAt);
}

async function settle() {
  if (host.settle() || storeFailedAt) {
    await save();
    const game = heapBytes() > BLOATED_BYTES ? host.place_to_restart() : undefined;
    if (game !== undefined) {
      isRetired = true;
      return postMessage({ type: "restart", game });
    }
    const screen = host.news();
    if (screen) browser.show(screen);
  }
  clearTimeout(timer);
  const waitMs = Math.min((host.idle_s() ?? Infinity) * 1000, storeFailedAt ? STORE_RETRY_MS : Infinity);
  if (waitMs < Infinity) timer = setTimeout(() => inTurn(() => host.run_long_job()), waitMs);
}

/** @param {() => unknown} work */
function inTurn(work) {
  queue = queue
    .then(() => isRetired || work())
    .then(() => (isRetired ? undefined : settle()))
    .catch((error) => {
      console.error(error, error.cause ?? "");
      const why = error instanceof Trouble ? error.message : "crashed";
      // A Python error's text may hold a name, so only its kind is passed on.
      postMessage({ type: "failed", why, error: `${why}: ${error.type ?? error.cause ?? error}` });
    });
}

// The answer follows the screen, so that the page's next message is about the new one.
self.onmessage = ({ data }) => {
  /** @type {unknown} */
  let answer;
  inTurn(async () => {
    goOn = data.goOn;
    answer = await HANDLERS[data.type](data);
  });
  queue = queue.then(() => {
    data.frame?.close();
    postMessage({ type: "answer", id: data.id, answer });
  });
};
