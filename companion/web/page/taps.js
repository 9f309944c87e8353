// Turns taps, keys and the browser's own back button into commands.

import { listenForBack } from "./back-button.js";
import { byId } from "./draw/dom.js";
import { noteTyping } from "./draw/fields.js";
import { tappedRegion } from "./draw/figure.js";
import { BACK } from "./draw/layout.js";
import { listenForDrags } from "./draw/marked-picture.js";
import { handOver } from "./saving.js";

/** @import { Command, Transport } from "./types.js" */

/** @param {Element | null} element */
const flowOf = (element) => element?.closest("[data-flow]")?.getAttribute("data-flow") ?? "";

/** @param {Element | null | undefined} element @param {string} attribute @returns {Command | null} */
const commandIn = (element, attribute) => JSON.parse(element?.getAttribute(attribute) ?? "null");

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
    const saving = target.closest("[data-save]")?.getAttribute("data-save");
    if (saving) attempt(handOver(saving).then((way) => send(target, way && { type: "handed-over", way })));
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
    send(field, { ...command, value: field.type === "range" ? field.valueAsNumber : field.value });
  });

  app.addEventListener("change", (event) => {
    const chooser = /** @type {HTMLInputElement} */ (event.target);
    if (chooser.files?.length) attempt(transport.sendFiles(flowOf(chooser), [...chooser.files], chooser.accept));
  });

  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.key === "Escape") send(app.lastElementChild, BACK);
    if (event.key === "Enter" && !event.isComposing) send(target, commandIn(target, "data-enter"));
  });

  // Each Back waits for the screen that the one before it leads to.
  /** @type {Promise<unknown>} */
  let backs = Promise.resolve();
  listenForBack(() => {
    backs = backs.then(() => transport.send(flowOf(app.lastElementChild), BACK)).catch(() => {});
  });

  listenForDrags(app, send);
}
