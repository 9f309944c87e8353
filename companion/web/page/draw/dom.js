// Making elements, and changing the page as little as it takes. Text only ever goes in as text.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {{style?: Record<string, string | number | null | undefined>} & Record<string, unknown>} Attributes */

const SVG_TAGS = ["svg", "line", "polygon", "polyline", "circle"];

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * `h("p.note", {role: "status"}, "Hello")`. Attributes, styles and children that are absent are left out.
 * @param {string} selector
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function h(selector, { style = {}, ...attributes } = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = /** @type {HTMLElement} */ (
    SVG_TAGS.includes(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag)
  );
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const [name, value] of Object.entries(style)) {
    if (value != null) element.style.setProperty(name, String(value));
  }
  element.append(...children.filter((child) => child != null && child !== false));
  return element;
}

/**
 * Makes an element's children like `fresh`. Those that stay keep their focus and scrolling, and no button
 * vanishes under a finger. An element with another `data-identity` is never reused.
 * @param {Element} parent
 * @param {Child[]} fresh
 */
export function show(parent, ...fresh) {
  const wanted = [...h("div", {}, ...fresh).childNodes];
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (identity(old) !== identity(node)) old.replaceWith(node);
    else if (old instanceof Element) update(/** @type {HTMLElement} */ (old), /** @type {HTMLElement} */ (node));
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  });
}

/** @param {Node} node */
const identity = (node) => `${node.nodeName} ${node instanceof Element && node.getAttribute("data-identity")}`;

/** @param {HTMLElement} old @param {HTMLElement} fresh */
function update(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The content security policy refuses a style that is set as an attribute.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  if (!customElements.get(old.localName)) show(old, ...fresh.childNodes);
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
