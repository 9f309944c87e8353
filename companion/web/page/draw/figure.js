// A figure of plain shapes, alone or over the live camera. See `Figure` in the flows.

import { h, icon, paint, percent, px, sends, show, tall } from "./dom.js";
import { picture } from "./pictures.js";
import { livePicture } from "./plain.js";

/** @import { Block, Drawer, Point } from "../types.js" */
/** @import { Child } from "./dom.js" */

/** A box of the picture's shape, as large as fits. @param {Point} size @param {...Child} inside */
export const fitted = ([width, height], ...inside) =>
  h("div.fitted", { style: { "--aspect": width / height } }, ...inside);

/** Lines in the picture's own pixels. @param {Point} size @param {...Child} shapes */
export const overlay = (size, ...shapes) =>
  h("svg", { viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": "true" }, ...shapes);

/** @param {Point} size @param {Point} point */
export const placed = ([width, height], [x, y]) => ({ left: percent(x, width), top: percent(y, height) });

/** @param {Point} from @param {Point} to */
export const line = ([x1, y1], [x2, y2]) => h("line", { x1, y1, x2, y2 });

/** @param {Point} whole The figure's size. @param {Block} part @returns {Child[]} */
function drawPart(whole, part) {
  /** @param {number} length */
  const units = (length) => `${((100 * length) / whole[0]).toFixed(2)}cqw`;
  const color = part.color && paint(part.color);
  if (part.type === "line") {
    const style = { stroke: color, "stroke-width": px(part.width) };
    return [overlay(whole, h(part.closed ? "polygon" : "polyline", { points: part.points.join(" "), style }))];
  }
  const place = placed(whole, part.center);
  if (part.type === "symbol")
    return [h("span.shape", { style: { ...place, color, "--size": units(part.size) } }, icon(part.icon))];
  if (part.type === "label") {
    const style = { ...place, color, "font-size": units(part.size) };
    return [h("span.shape.label", { style, "aria-hidden": "true" }, part.text)];
  }
  const [width, height] = part.size.map(units);
  const style = { ...place, width, height, background: color, "border-radius": units(part.rounding ?? 0) };
  if (part.type !== "region")
    return [h(`span.shape.${part.silhouette ? "silhouette" : ""}`, { style }, part.key && picture(part.key))];
  const region = h(`${part.command ? "button" : "span"}.shape.region`, {
    ...sends(part.command),
    "data-name": part.name,
    role: !part.command && part.label ? "img" : null,
    "aria-label": part.label || null,
    style,
  });
  const shapes = part.shapes.flatMap((/** @type {Block} */ shape) => drawPart(whole, shape));
  return [h("span.group", {}, ...shapes, region)];
}

/** A figure has hundreds of elements and seldom changes, so they are made only when it has. */
class FigureParts extends HTMLElement {
  static observedAttributes = ["parts"];
  #drawn = "";

  connectedCallback() {
    this.attributeChangedCallback();
  }

  attributeChangedCallback() {
    const wanted = this.getAttribute("parts") ?? "";
    if (!this.isConnected || wanted === this.#drawn) return;
    this.#drawn = wanted;
    const { size, parts } = JSON.parse(wanted);
    show(this, ...parts.flatMap((/** @type {Block} */ part) => drawPart(size, part)));
  }
}

customElements.define("figure-parts", FigureParts);

/** @param {Block} figure @param {Child} [ground] */
function drawFigure({ size, parts, reach }, ground) {
  const drawn = fitted(size, ground, h("figure-parts", { parts: JSON.stringify({ size, parts }) }));
  drawn.classes.push("figure");
  drawn.attributes["data-reach"] = reach / size[0];
  return drawn;
}

/** Makes the part between two corners fill the frame. @param {Point} size @param {Point[]} focus */
function zoom([width, height], [[left, top], [right, bottom]]) {
  return {
    position: "absolute",
    inset: "50% auto auto 50%",
    width: `min(${(100 * width) / (right - left)}cqw, ${(100 * width) / (bottom - top)}cqh)`,
    height: `min(${(100 * height) / (right - left)}cqw, ${(100 * height) / (bottom - top)}cqh)`,
    translate: `${percent(-(left + right) / 2, width)} ${percent(-(top + bottom) / 2, height)}`,
  };
}

/** @type {Record<string, Drawer>} */
export const FIGURES = {
  figure: (block) => h(`div.frame.${tall(block.height)}`, { style: { height: px(block.height) } }, drawFigure(block)),

  "watched-lake"({ marks, focus, note }) {
    const marked = drawFigure(marks, livePicture(note));
    if (marks.size[0] <= 1 || note) marked.classes.push("unmeasured");
    if (focus && !note) Object.assign(marked.style, zoom(marks.size, focus));
    return h("div.frame.lens.fill", {}, marked);
  },
};

/**
 * The region that a finger's tap on a figure means, if that region has a command.
 * @param {Element} target
 * @param {MouseEvent} tap
 */
export function tappedRegion(target, tap) {
  const figure = /** @type {HTMLElement | null} */ (target.closest(".figure"));
  // A key or a screen reader has no place, and means the button itself.
  if (!figure || tap.detail === 0) return null;
  const [nearest] = [...figure.querySelectorAll(".region")]
    .map((region) => {
      const { x, y, width, height } = region.getBoundingClientRect();
      const [across, down] = [Math.abs(x + width / 2 - tap.clientX), Math.abs(y + height / 2 - tap.clientY)];
      return { region, edge: Math.max(0, across - width / 2, down - height / 2), center: Math.hypot(across, down) };
    })
    .sort((one, other) => one.edge - other.edge || one.center - other.center);
  const reached = nearest && nearest.edge <= Number(figure.dataset.reach) * figure.offsetWidth;
  return reached && nearest.region.hasAttribute("data-command") ? nearest.region : null;
}
