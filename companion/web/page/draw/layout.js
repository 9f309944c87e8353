// Blocks that hold others, and the page and the dialog that hold them all.

import { word } from "../words.js";
import { draw } from "./blocks.js";
import { h, icon, paint, painted, px } from "./dom.js";
import { picture } from "./pictures.js";

/** @import { Block, Drawer } from "../types.js" */
/** @import { Attributes } from "./dom.js" */

export const BACK = { type: "back" };

/** @param {string} kind @param {Block} block @param {Attributes["style"]} [style] */
const group = (kind, { children, gap, fill }, style = {}) =>
  h(`div.${kind}.${fill ? "fill" : ""}`, { style: { "--gap": px(gap), ...style } }, ...children.map(draw));

/** For a title on two lines, with no word broken. @param {string} title */
const lineLetters = (title) => Math.max(title.length / 1.7, ...title.split(" ").map((each) => each.length));

/** @param {Block} view */
const titleBar = ({ title, icon: name, actions }) =>
  h(
    "header",
    {},
    draw({ type: "icon-button", text: word("back"), command: BACK, icon: "back", kind: "plain" }),
    name && icon(name, 24),
    h("h1.text.heading", { tabindex: -1, style: { "--letters": lineLetters(title) } }, h("span", {}, title)),
    ...actions.map(draw),
  );

/** @type {Record<string, Drawer>} */
export const LAYOUT = {
  column: (block) => group("column", block),

  row: (block) => group("row", block, { height: px(block.height) }),

  grid: (block) => group("grid", block, { "--cell": px(block.cell), "--most": block.most }),

  card: (block) =>
    group(block.outline ? "card.column.outlined" : "card.column", block, {
      ...painted(block.color),
      "--outline": block.outline && paint(block.outline),
    }),

  scroll: (block) =>
    h(
      `div.scroll.fill.${block.centered ? "centered" : ""}`,
      { "data-identity": block.key },
      group("column", block, { "max-width": px(block.widest) }),
    ),

  split: ({ children, share, tall_share }) =>
    h(
      "div.split.fill",
      {},
      h("div.panes", { style: { "--share": share, "--tall-share": tall_share } }, ...children.map(draw)),
    ),

  adorned: ({ children: [child], picture: key }) =>
    h("div.split.fill", {}, h("div.panes.adorned", {}, h("div.image.fill", {}, picture(key)), draw(child))),

  page(view) {
    const body = draw(view.body);
    // Another title over a list is another list, which starts at its top.
    if (view.body.type === "scroll") body.attributes["data-identity"] = view.title + view.body.key;
    return h(
      "div.page",
      {},
      view.bar ? titleBar(view) : h("h1.unseen", { tabindex: -1 }, view.title),
      h("main.column", {}, body, view.footer.length > 0 && h("div.row.foot", {}, ...view.footer.map(draw))),
    );
  },

  dialog: ({ title, content, buttons, icon: name }) =>
    h(
      "div.shade",
      {},
      h(
        "div.card.column.dialog",
        { role: "dialog", "aria-modal": "true", "aria-label": title },
        h("div.row", {}, name && icon(name, 36, "water"), h("h1.text.heading", { tabindex: -1 }, title)),
        content.length > 0 && h("div.column.content", {}, ...content.map(draw)),
        buttons.length > 0 && h("div.row.foot", {}, ...buttons.map(draw)),
      ),
    ),
};
