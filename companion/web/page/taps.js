// Turns taps, keys and the browser's own back button into commands.

import { byId, h } from "./draw/dom.js";
import { noteTyping } from "./draw/fields.js";
import { tappedRegion } from "./draw/figure.js";
import { BACK } from "./draw/layout.js";
import { listenForDrags } from "./draw/marked-picture.js";

/** @import { Command, Transport } from "./types.js" */

const DOWNLOAD_MS = 60_000;

/** @param {Element | null} element */
const flowOf = (element) => element?.closest("[data-flow]")?.getAttribute("data-flow") ?? "";

/** @param {Element | null | undefined} element @param {string} attribute @returns {Command | null} */
const commandIn = (element, attribute) => JSON.parse(element?.getAttribute(attribute) ?? "null");

/** @param {Blob | null} file @param {string} name */
function download(file, name) {
  if (!file) return;
  const address = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), DOWNLOAD_MS);
}

/**
 * @param {Transport} transport
 * @param {(work: Promise<unknown>) => void} attempt Tells the user if the work fails.
 */
export function listenForTaps(transport, attempt) {
  const app = byId("app");

  /** @param {Element | null} from @param {Command | null} command */
  function send(from, command) {
    if (command) attempt(transport.send(flowOf(from), command));
  }

  app.addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    const name = target.closest("[data-save]")?.getAttribute("data-save");
    if (name) attempt(transport.resource(`file:${flowOf(target)}`).then((file) => download(file, name)));
    else if (target.matches(".shade")) send(target, BACK);
    else {
      const tapped = tappedRegion(target, event) ?? target.closest("[data-command]");
      if (!tapped?.matches(":disabled")) send(target, commandIn(tapped, "data-command"));
    }
  });

  app.addEventListener("input", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const command = commandIn(field, "data-typed");
    if (!command) return;
    noteTyping(field);
    send(field, { ...command, value: field.value });
  });

  app.addEventListener("change", (event) => {
    const chooser = /** @type {HTMLInputElement} */ (event.target);
    if (chooser.files?.length) attempt(transport.sendFiles(flowOf(chooser), [...chooser.files]));
  });

  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.key === "Escape") send(app.lastElementChild, BACK);
    if (event.key === "Enter" && !event.isComposing) send(target, commandIn(target, "data-enter"));
  });

  addEventListener("popstate", () => {
    if (!history.state) send(app.lastElementChild, BACK);
    catchBackButton();
  });

  listenForDrags(app, send);
}

let canGoBack = false;

/** One extra entry in the history takes the back button, except at home, where it leaves as usual. */
export function catchBackButton(wanted = canGoBack) {
  canGoBack = wanted;
  if (wanted && !history.state) history.pushState("inside", "");
}
