// The lake: drawn, photographed or live, with marks on its areas.

import { h, icon, paint, painted, percent, px, sends, tall } from "./dom.js";
import { picture } from "./pictures.js";
import { badge, livePicture } from "./plain.js";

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

/** @param {Block} spot */
const outline = (spot) =>
  spot.outline.length > 0 && h("polygon", { points: spot.outline.join(" "), style: { stroke: paint(spot.color) } });

/** @param {Point} size @param {Block} spot */
function drawSpot(size, spot) {
  const across = Math.ceil(Math.sqrt(spot.pictures.length));
  return h(
    spot.command ? "button.spot" : "div.spot",
    {
      ...sends(spot.command),
      role: !spot.command && spot.label ? "img" : null,
      "aria-label": spot.label || null,
      style: {
        ...placed(size, spot.center),
        ...painted(spot.color),
        "--across": `${(200 * spot.radius) / size[0]}cqw`,
      },
    },
    spot.icon && spot.divers.length === 0 && h("span.sign", {}, icon(spot.icon)),
    across > 0 &&
      h(
        "span.finds",
        { style: { "--columns": across } },
        ...spot.pictures.map((/** @type {string} */ key) => picture(key)),
      ),
    spot.divers.length > 0 && h("span.divers", {}, ...spot.divers.map((/** @type {Block} */ diver) => badge(diver))),
  );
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
export const LAKE = {
  "lake-map": ({ size, spots, picture: photo, links, height }) =>
    h(
      `div.frame.lake.${photo ? "photo" : "drawn"}.${tall(height)}`,
      { style: { height: px(height) } },
      fitted(
        size,
        photo && picture(photo),
        overlay(size, ...links.map((/** @type {Point[]} */ [from, to]) => line(from, to)), ...spots.map(outline)),
        ...spots.map((/** @type {Block} */ spot) => drawSpot(size, spot)),
      ),
    ),

  "watched-lake"({ size, spots, rings, focus, note }) {
    const marked = fitted(
      size,
      livePicture(note),
      overlay(
        size,
        ...spots.map(outline),
        ...rings.map((/** @type {number[]} */ [cx, cy, r]) => h("circle", { cx, cy, r })),
      ),
      ...spots.map((/** @type {Block} */ spot) => drawSpot(size, spot)),
    );
    marked.classList.toggle("unmeasured", size[0] <= 1 || Boolean(note));
    if (focus && !note) Object.assign(marked.style, zoom(size, focus));
    return h("div.frame.lens.lake.photo.live.fill", {}, marked);
  },
};

/**
 * A tap on the lake but beside its spots goes to the nearest one.
 * @param {Element} lake
 * @param {MouseEvent} tap
 */
export function nearestSpot(lake, tap) {
  /** @param {Element} spot */
  const distance = (spot) => {
    const { x, y, width, height } = spot.getBoundingClientRect();
    return Math.hypot(x + width / 2 - tap.clientX, y + height / 2 - tap.clientY);
  };
  return [...lake.querySelectorAll(".spot")].sort((one, other) => distance(one) - distance(other))[0];
}
