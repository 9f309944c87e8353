// Blocks to tap or type in. What a tap does is in taps.js.

import { prepareFile } from "../saving.js";
import { draw } from "./blocks.js";
import { h, icon, painted, px, sends } from "./dom.js";
import { fitting } from "./plain.js";

/** @import { Block, Drawer } from "../types.js" */
/** @import { Attributes, Child } from "./dom.js" */

/** @type {Record<string, string>} */
const KINDS = { primary: "sun", normal: "water", plain: "white", quiet: "foam", good: "reed", danger: "coral" };

/** @param {string} kind @param {Block} block @param {string} color @param {Attributes} more @param {...Child} inside */
const control = (kind, { command, enabled = true, selected, width }, color, more, ...inside) =>
  h(
    `button.card.${kind}`,
    {
      ...sends(command),
      disabled: !enabled,
      "aria-pressed": selected ? "true" : null,
      style: { ...painted(color), width: px(width) },
      ...more,
    },
    ...inside,
  );

/** @param {Block} block */
const twoLines = ({ text, detail }) =>
  h(
    "span.column.tight",
    {},
    h("span.text.strong", {}, ...fitting(text)),
    detail ? h("span.text.small.detail", {}, ...fitting(detail)) : null,
  );

/** Its letters shrink until its longest word fits on a line. @param {string} text */
function caption(text) {
  const letters = Math.max(1, ...text.split(/[\s-]/).map((word) => word.length));
  return h("span.caption", { style: { "--letters": letters } }, h("span.text", {}, text));
}

/** @param {string} tag @param {string} name @param {string} text @param {Attributes} more */
const browserButton = (tag, name, text, more) =>
  h(`${tag}.card.button`, { style: painted(KINDS.primary), ...more }, icon(name, 26), h("span", {}, text));

/** @type {Record<string, Drawer>} */
export const CONTROLS = {
  button: (block) =>
    control(
      block.compact ? "button.compact" : "button",
      block,
      KINDS[block.kind],
      {},
      block.icon && icon(block.icon, 26),
      h("span", {}, block.text),
    ),

  "icon-button": (block) =>
    control("icon-button.compact", block, KINDS[block.kind], { "aria-label": block.text }, icon(block.icon, 26)),

  tile: (block) => control("tile", block, block.color, {}, draw(block.picture), caption(block.text)),

  item: (block) =>
    control("item", block, block.color, {}, draw(block.picture), twoLines(block), icon("next", 18, "muted")),

  "tap-card": (block) =>
    control(
      block.width ? "column.compact" : "column",
      block,
      block.color,
      { "aria-label": block.text },
      ...block.children.map(draw),
    ),

  toggle: (block) =>
    control(
      "item",
      { ...block, command: { ...block.command, value: !block.on } },
      "white",
      { role: "switch", "aria-checked": String(block.on) },
      icon(block.on ? "on" : "off", 36, block.on ? "reed" : "muted"),
      twoLines(block),
    ),

  field: ({ hint, value, command, on_enter, longest, focus, private: secret }) =>
    h("input.field", {
      "data-identity": JSON.stringify([hint, command]),
      "data-typed": JSON.stringify(command),
      "data-enter": on_enter && JSON.stringify(on_enter),
      "data-value": value,
      "data-focus": focus,
      "aria-label": hint,
      placeholder: hint,
      maxlength: longest,
      autocomplete: "off",
      autocorrect: secret && "off",
      spellcheck: secret && "false",
      dir: "auto",
    }),

  "file-button"({ text, suffixes, many }) {
    const button = browserButton("label", "folder", text, {});
    // iOS greys out every file whose ending it does not know, so only pictures and videos are asked for by kind.
    const onlyPictures =
      suffixes.includes(".jpg") && !suffixes.some((/** @type {string} */ end) => /zip|json|box/.test(end));
    const accept = onlyPictures ? "image/*" : suffixes.includes(".mp4") && "video/*";
    button.children.push(h("input.unseen", { type: "file", multiple: many, accept }));
    return button;
  },

  "save-button": (block) =>
    h(
      "div.row.foot",
      {},
      prepareFile(block) && browserButton("button", "export", block.share_text, { "data-save": "share" }),
      browserButton("button", "import", block.text, { "data-save": "save" }),
    ),

  "link-button": ({ text, address }) =>
    browserButton("a", "link", text, { href: address, target: "_blank", rel: "noreferrer" }),
};
