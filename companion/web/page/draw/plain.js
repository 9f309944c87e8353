// Blocks that only show something.

import { word } from "../words.js";
import { h, icon, paint, painted, percent, px, tall } from "./dom.js";
import { picture } from "./pictures.js";

/** @import { Block, Drawer } from "../types.js" */

/** @type {Record<string, [string, string, string]>} An icon, its color and the paper's. */
const TONES = {
  info: ["info", "water", "sand"],
  good: ["check", "reed", "mint"],
  warning: ["warning", "coral", "blush"],
};

/** Its size is the style's `--size`, where none is given. @param {Block} block @param {number} [size] */
export const badge = (block, size) =>
  h("span.badge", { style: { ...painted(block.paint), "--size": px(size) } }, icon(block.shape));

/** @param {string} note Shown in place of the picture. */
export const livePicture = (note) =>
  note
    ? h("div.no-picture", { role: "status" }, icon("camera-off", 44), note)
    : h("live-picture", { role: "img", "aria-label": word("live-picture") });

/** @param {number} share @param {string} color */
export const meter = (share, color = "water") =>
  h(
    "div.meter",
    { role: "progressbar", "aria-valuenow": Math.round(100 * share) },
    h("div", { style: { width: percent(Math.min(share, 1), 1), background: paint(color) } }),
  );

// A shorter word fits anywhere, and a longer one nowhere.
const LONG_WORD = /(?:^|\P{L})\p{LC}{15,24}(?!\p{L})/u;

/** A long word is set smaller where it would be broken. @param {string} text */
export const fitting = (text) =>
  LONG_WORD.test(text)
    ? text
        .split(/([ \n-]+)/)
        .map((part) => (LONG_WORD.test(part) ? h("span.long", { style: { "--letters": part.length } }, part) : part))
    : [text];

/** @type {Record<string, Drawer>} */
export const PLAIN = {
  text({ text, style, color, align, one_line, compact }) {
    const isHeading = style === "heading" || style === "title";
    return h(
      `div.text.${style}.${one_line ? "one-line" : ""}.${compact ? "compact" : ""}`,
      {
        // A name alone may run from right to left. A sentence that begins with one does not.
        dir: one_line && "auto",
        role: isHeading && "heading",
        "aria-level": isHeading && 2,
        style: { color: paint(color), "text-align": align },
      },
      ...(one_line || compact ? [text] : fitting(text)),
    );
  },

  icon: ({ name, size, color }) => icon(name, size, color),

  image: ({ key, label, height, width, circle, tablet_height }) =>
    h(
      `div.image.${tall(height)}.${width == null ? "" : "compact"}.${circle ? "circle" : ""}`,
      { style: { "--height": px(height), "--tablet-height": px(tablet_height ?? height), width: px(width) } },
      picture(key, label),
    ),

  badge: (block) => badge(block, block.size),

  notice({ text, icon: name, tone }) {
    const [usual, ink, paper] = TONES[tone];
    const words = h("div.text", {}, text);
    return h("div.card.notice", { role: "status", style: painted(paper) }, icon(name ?? usual, 30, ink), words);
  },

  meter: ({ share, color }) => meter(share, color),

  spacer: () => h("div.fill"),

  camera: ({ note, height }) => h(`div.lens.${tall(height)}`, { style: { height: px(height) } }, livePicture(note)),
};
