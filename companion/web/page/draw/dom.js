// A small virtual DOM. Text only ever goes in as text.
// Real elements that are made and thrown away pile up in Chromium by the ten megabytes, so only new ones are made.

/** @typedef {Record<string, string | number | null | undefined>} Style */
/** @typedef {{style?: Style} & Record<string, unknown>} Attributes */
/**
 * @typedef {object} VNode
 * @property {string} tag
 * @property {string[]} classes
 * @property {Record<string, unknown>} attributes
 * @property {Style} style
 * @property {Child[]} children
 * @property {() => unknown} [onclick]
 */
/** @typedef {VNode | string | null | undefined | false} Child */

const SVG_TAGS = ["svg", "line", "polygon", "polyline", "circle"];

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * `h("p.note", {role: "status"}, "Hello")`. Attributes, styles and children that are absent are left out.
 * @param {string} selector
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {VNode}
 */
export function h(selector, { style = {}, ...attributes } = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return { tag, classes, attributes, style: { ...style }, children };
}

/** @param {VNode} wanted */
export function make(wanted) {
  const { tag } = wanted;
  const element = /** @type {HTMLElement} */ (
    SVG_TAGS.includes(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag)
  );
  update(element, wanted);
  return element;
}

/**
 * Makes an element's children like `fresh`. Those that stay keep their focus and scrolling, and no button
 * vanishes under a finger. An element with another `data-identity` is never reused.
 * @param {Element} parent
 * @param {Child[]} fresh
 */
export function show(parent, ...fresh) {
  let old = parent.firstChild;
  for (const wanted of fresh) {
    if (wanted == null || wanted === false) continue;
    const next = old?.nextSibling ?? null;
    if (typeof wanted !== "object" && old instanceof Text) {
      if (old.data !== String(wanted)) old.data = wanted;
    } else if (typeof wanted === "object" && old instanceof Element && isSame(old, wanted)) {
      update(/** @type {HTMLElement} */ (old), wanted);
    } else {
      const node = typeof wanted === "object" ? make(wanted) : new Text(wanted);
      if (old) parent.replaceChild(node, old);
      else parent.appendChild(node);
    }
    old = next;
  }
  while (old?.nextSibling) old.nextSibling.remove();
  old?.remove();
}

/** An attribute's text, or null if it is absent. @param {unknown} value */
const textOf = (value) => (value == null || value === false ? null : value === true ? "" : String(value));

/** @param {Element} old @param {VNode} wanted */
const isSame = (old, { tag, attributes }) =>
  old.localName === tag && old.getAttribute("data-identity") === textOf(attributes["data-identity"]);

/** The browser rewords a style, so it cannot be read back for comparing. @type {WeakMap<Element, string>} */
const styles = new WeakMap();

/** @param {HTMLElement} element @param {VNode} wanted */
function update(element, { tag, classes, attributes, style, children, onclick }) {
  const wanted = { ...attributes, class: classes.filter(Boolean).join(" ") || null };
  for (const name of element.getAttributeNames()) {
    if (!(name in wanted) && name !== "style") element.removeAttribute(name);
  }
  for (const [name, value] of Object.entries(wanted)) {
    const text = textOf(value);
    if (text === element.getAttribute(name)) continue;
    if (text === null) element.removeAttribute(name);
    else element.setAttribute(name, text);
  }
  if (JSON.stringify(style) !== (styles.get(element) ?? "{}")) {
    styles.set(element, JSON.stringify(style));
    // The content security policy refuses a style that is set as an attribute.
    element.style.cssText = "";
    for (const [name, value] of Object.entries(style)) {
      if (value != null) element.style.setProperty(name, String(value));
    }
  }
  if (onclick) element.onclick = onclick;
  // An element of the page's own kind fills itself.
  if (!tag.includes("-")) show(element, ...children);
}

/** @param {number | null | undefined} size */
export const px = (size) => (size == null ? null : `${size}px`);

/** @param {number} part @param {number} whole */
export const percent = (part, whole) => `${((100 * part) / whole).toFixed(2)}%`;

/** @param {string} color A name in the palette, or `#rrggbb`. */
export const paint = (color) => (color.startsWith("#") ? color : `var(--${color})`);

/** Reading a style makes the browser work out the whole page's, so each is read once. @type {Record<string, string>} */
const palette = {};

/** Ink on a light color and white on a dark one. @param {string} color */
export function inkOn(color) {
  if (!color.startsWith("#")) palette[color] ||= getComputedStyle(document.body).getPropertyValue(`--${color}`).trim();
  const code = palette[color] ?? color;
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(code.slice(at, at + 2), 16) / 255);
  return paint(0.3 * red + 0.59 * green + 0.11 * blue > 0.55 ? "ink" : "white");
}

/** The style of something in a color, with readable words on it. @param {string} color */
export const painted = (color) => ({ "--paint": paint(color), color: inkOn(color) });

/** @param {string} name @param {number | null} [size] @param {string} [color] */
export const icon = (name, size, color) =>
  h("span.icon", { "data-icon": name, style: { "--size": px(size), color: color && paint(color) } });

/** The attribute by which a tap finds its command. @param {object | null | undefined} command */
export const sends = (command) => ({ "data-command": command && JSON.stringify(command) });

/** Takes the spare height, unless it has a height of its own. @param {number | null | undefined} height */
export const tall = (height) => (height == null ? "fill" : "");
