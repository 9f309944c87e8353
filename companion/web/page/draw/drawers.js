// Draws a screen's views.

import { DRAWERS, draw } from "./blocks.js";
import { CONTROLS } from "./controls.js";
import { byId, show } from "./dom.js";
import { followFields } from "./fields.js";
import { FIGURES } from "./figure.js";
import { LAYOUT } from "./layout.js";
import { MARKED } from "./marked-picture.js";
import { PLAIN } from "./plain.js";
import { TABLE } from "./table.js";

/** @import { Block } from "../types.js" */

Object.assign(DRAWERS, PLAIN, CONTROLS, LAYOUT, FIGURES, TABLE, MARKED);

/** What had the focus in each flow when another covered it. @type {WeakMap<Element, Element | null>} */
const leftAt = new WeakMap();

/** @param {Block[]} views A page and its dialogs, of which only the last can be reached. */
export function drawViews(views) {
  const app = byId("app");
  const before = app.lastElementChild;
  const focused = document.activeElement;
  const layers = views.map((view, index) => {
    const layer = draw(view);
    layer.setAttribute("data-identity", view.flow);
    layer.setAttribute("data-flow", view.flow);
    layer.toggleAttribute("inert", index < views.length - 1);
    return layer;
  });
  show(app, ...layers);
  followFields(app);
  const front = app.lastElementChild;
  if (!front || front === before) return;
  if (before) leftAt.set(before, focused);
  const next = leftAt.get(front) ?? front.querySelector("[data-focus]") ?? front.querySelector("h1");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}
