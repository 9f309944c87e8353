// Starts the page with a computer as referee. It asks what to show again and again: reconnecting is no more than that.
// Addresses are relative, so each one carries the page's secret.

import { lowerCurtain } from "./curtain.js";
import { jpeg } from "./jpeg.js";
import { Page } from "./main.js";

/** @import { Screen, Transport } from "./types.js" */

const POLL_MS = 200;
// A request that takes longer is given up, so that a Wi-Fi drop never leaves the page waiting.
const PATIENCE_MS = 2500;
const FILE_PATIENCE_MS = 300_000;
// Frames that take longer than this to send are made lighter, down to the lowest quality.
const SLOW_FRAME_MS = 250;
const QUALITY = { lowest: 0.6, highest: 0.85, step: 0.05 };
const FRAME_SIDE = 1920;
const [FORBIDDEN, NOT_FOUND] = [403, 404];

/** The computer answered, and said no. */
class Refusal extends Error {
  /** @param {number} status @param {string} sentence */
  constructor(status, sentence) {
    super(sentence);
    this.status = status;
    this.sentence = sentence;
  }
}

/** Kept over a reload, where the browser allows it. @type {Record<string, string>} */
const memory = (() => {
  try {
    return Object.assign(localStorage, { probe: "" });
  } catch {
    return {};
  }
})();
memory.phone ??= crypto.randomUUID();

/** @param {string} route @param {{body?: BodyInit, query?: Record<string, string>, patience?: number}} [options] */
async function ask(route, { body, query, patience = PATIENCE_MS } = {}) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  try {
    const address = `${route}?${new URLSearchParams({ phone: memory.phone, ...query })}`;
    const response = await fetch(address, { method: body ? "POST" : "GET", body, signal: stop.signal });
    if (!response.ok) throw new Refusal(response.status, await response.text());
    return await response.blob();
  } finally {
    clearTimeout(timer);
  }
}

let seen = "";
let quality = QUALITY.highest;
/** Commands and looks take turns, so that they keep their order. @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {() => Promise<unknown>} work */
function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

async function look() {
  const text = await (await ask("screen", { query: { seen } })).text();
  if (!text) return;
  /** @type {Screen & {tag: string}} */
  const screen = JSON.parse(text);
  const { camera } = screen;
  // A scoreboard stays one, also when the computer has restarted and its camera is not back yet.
  if (camera.holder !== "nobody") memory.role = camera.holder ?? "";
  camera.wanted &&= memory.role !== "another";
  seen = screen.tag;
  page.show(screen);
}

/** @type {Transport} */
const transport = {
  frameSide: FRAME_SIDE,

  send: (flow, command) => inTurn(() => ask("command", { body: JSON.stringify({ flow, command }) }).then(look)),

  resource: (key) =>
    ask("resource", { query: { key }, patience: key === "camera" ? PATIENCE_MS : FILE_PATIENCE_MS }).catch((error) => {
      if (error.status === NOT_FOUND) return null;
      throw error;
    }),

  sendFiles(flow, files) {
    const body = new FormData();
    for (const file of files) body.append("file", file);
    return ask("files", { body, query: { flow }, patience: FILE_PATIENCE_MS });
  },

  async sendFrame(video, takenS) {
    const start = performance.now();
    try {
      await ask("frame", { body: await jpeg(video, FRAME_SIDE, quality), query: { taken: String(takenS) } });
    } finally {
      const change = performance.now() - start > SLOW_FRAME_MS ? -QUALITY.step : QUALITY.step;
      quality = Math.max(QUALITY.lowest, Math.min(QUALITY.highest, quality + change));
    }
  },

  sendPhoto: (body) => ask("photo", { body, patience: FILE_PATIENCE_MS }),

  takeCameraRole: () => inTurn(() => ask("action", { body: JSON.stringify({ action: "be-camera" }) }).then(look)),
};

const page = new Page(transport);

async function lookForEver() {
  for (;;) {
    try {
      await inTurn(look);
    } catch (error) {
      seen = "";
      if (error instanceof Refusal && error.status === FORBIDDEN) page.end("old-link");
      else lowerCurtain("offline");
    }
    await new Promise((wake) => setTimeout(wake, POLL_MS));
  }
}

lookForEver();
