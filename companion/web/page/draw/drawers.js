// Draws a screen's views.

import { DRAWERS, draw } from "./blocks.js";
import { CONTROLS } from "./controls.js";
import { byId, show } from "./dom.js";
import { followFields } from "./fields.js";
import { FIGURES } from "./figure.js";
import { LAYOUT } from "./layout.js";
import { MARKED } from "./marked-picture.js";
import { PLAIN } from "./plain.js";
import { SLIDER } from "./slider.js";
import { TABLE } from "./table.js";

/** @import { Block } from "../types.js" */

Object.assign(DRAWERS, PLAIN, CONTROLS, LAYOUT, FIGURES, TABLE, MARKED, SLIDER);

/** What had the focus in each flow when another covered it. @type {WeakMap<Element, Element | null>} */
const leftAt = new WeakMap();

/** How far the lists of each page were scrolled when another page took its place. @type {Map<string, number[]>} */
const scrolled = new Map();

/** @param {Element | null} page */
const listsOf = (page) => [...(page?.querySelectorAll(".scroll") ?? [])];

/** @param {Block[]} views A page and its dialogs, of which only the last can be reached. */
export function drawViews(views) {
  const app = byId("app");
  const before = app.lastElementChild;
  const focused = document.activeElement;
  const layers = views.map((view, index) => {
    const layer = draw(view);
    const inert = index < views.length - 1;
    Object.assign(layer.attributes, { "data-identity": view.flow, "data-flow": view.flow, inert });
    return layer;
  });
  const left = app.firstElementChild?.getAttribute("data-flow") ?? "";
  const turned = left !== String(views[0]?.flow);
  if (turned) {
    const places = listsOf(app.firstElementChild).map((list) => list.scrollTop);
    if (places.some(Boolean)) scrolled.set(left, places);
  }
  show(app, ...layers);
  if (turned) {
    const flow = String(views[0]?.flow);
    for (const [index, list] of listsOf(app.firstElementChild).entries())
      list.scrollTop = scrolled.get(flow)?.[index] ?? 0;
    scrolled.delete(flow);
  }
  followFields(app);
  const front = app.lastElementChild;
  if (!front || front === before) return;
  if (before) leftAt.set(before, focused);
  const next = leftAt.get(front) ?? front.querySelector("[data-focus]") ?? front.querySelector("h1");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}
