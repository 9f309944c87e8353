// What covers the app while it loads, or while it cannot go on.

import { byId, h, painted, show } from "./draw/dom.js";
import { meter } from "./draw/plain.js";
import { word } from "./words.js";

/** A button of the page's own. @param {string} key Of its words. @param {() => unknown} onclick */
export const ownButton = (key, onclick) =>
  Object.assign(h("button.card.button.compact", { "data-identity": key, style: painted("sun") }, word(key)), {
    onclick,
  });

/**
 * The game is taken off the screen, so that nobody plays on by a stale picture of it.
 * @param {string} key Of a sentence in words.py.
 * @param {{share?: number, button?: import("./draw/dom.js").VNode}} [extras]
 */
export function lowerCurtain(key, { share, button } = {}) {
  for (const id of ["app", "banners", "role"]) byId(id).replaceChildren();
  byId("curtain").hidden = false;
  show(byId("curtain-words"), h("p", {}, word(key)), share != null && meter(share), button);
}

export function raiseCurtain() {
  if (isCurtainDown()) byId("curtain").hidden = true;
}

export const isCurtainDown = () => !byId("curtain").hidden;
