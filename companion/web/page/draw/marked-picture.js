// A picture with pins to tap or drag. See `MarkedPicture` in the flows.

import { h, make, paint, painted, px, tall } from "./dom.js";
import { fitted, line, overlay, placed } from "./figure.js";
import { picture } from "./pictures.js";

/** @import { Block, Command, Drawer, Point } from "../types.js" */

const NO_PIN = -1;
// In the screen's pixels: half a finger's width, and the least movement that is a drag.
const REACH = 24;
const LEAST_DRAG = 8;
// Of the picture's width, for each press of an arrow key.
const KEY_STEP = 0.01;

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Block} block */
function marks({ size, pins, lines, tap, drag }) {
  /** @param {number} index @returns {Point} */
  const at = (index) => [pins[index].x, pins[index].y];
  const rings = pins.map((/** @type {Block} */ { x, y, radius, color }) =>
    h("circle", { cx: x, cy: y, r: radius, style: { stroke: paint(color) } }),
  );
  const heads = pins.map((/** @type {Block} */ pin, /** @type {number} */ index) =>
    h(
      `${tap || drag ? "button" : "span"}.pin.${pin.shape}`,
      {
        "data-pin": index,
        "aria-label": tap || drag ? pin.text || index + 1 : null,
        style: { ...placed(size, at(index)), ...painted(pin.color) },
      },
      pin.text ? h("span", {}, pin.text) : null,
    ),
  );
  const links = lines.map((/** @type {number[]} */ [from, to]) => line(at(from), at(to)));
  return h("div.marks", {}, overlay(size, ...links, ...rings), ...heads);
}

/** @type {Record<string, Drawer>} */
export const MARKED = {
  "marked-picture": (block) =>
    h(
      `div.frame.marked.${tall(block.height)}.${block.drag ? "draggable" : ""}`,
      { "data-block": JSON.stringify(block), style: { height: px(block.height) } },
      fitted(block.size, picture(block.key, block.label), marks(block)),
    ),
};

/** A finger's way over one picture. */
class Touch {
  /** @param {Element} frame @param {PointerEvent} down */
  constructor(frame, down) {
    this.frame = frame;
    this.down = down;
    /** @type {Block} */
    this.block = JSON.parse(frame.getAttribute("data-block") ?? "");
    this.box = frame.children[0].getBoundingClientRect();
    this.pin = this.#pinNear(this.pointOf(down));
    this.dragging = Boolean(this.block.pull && this.block.drag) && this.pin !== NO_PIN;
  }

  /** @param {PointerEvent} event @returns {Point} */
  pointOf({ clientX, clientY }) {
    const { box, block } = this;
    const shares = [(clientX - box.x) / box.width, (clientY - box.y) / box.height];
    const [x, y] = shares.map((share, axis) => Math.max(0, Math.min(1, share)) * block.size[axis]);
    return [x, y];
  }

  /** @param {PointerEvent} event */
  move(event) {
    const hasMoved = Math.hypot(event.clientX - this.down.clientX, event.clientY - this.down.clientY) > LEAST_DRAG;
    this.dragging ||= hasMoved && Boolean(this.block.drag) && this.pin !== NO_PIN;
    if (!this.dragging) return;
    const [x, y] = this.pointOf(event);
    Object.assign(this.block.pins[this.pin], { x, y });
    this.frame.querySelector(".marks")?.replaceWith(make(marks(this.block)));
  }

  /** @param {Point} point */
  #pinNear([x, y]) {
    const { pins, pull, size } = this.block;
    /** @type {number[]} */
    const distances = pins.map((/** @type {Block} */ pin) => Math.hypot(pin.x - x, pin.y - y));
    const nearest = distances.indexOf(Math.min(...distances));
    const reach = Math.max(pins[nearest]?.radius ?? 0, (REACH * size[0]) / this.box.width);
    return pull || distances[nearest] <= reach ? nearest : NO_PIN;
  }
}

/** @param {HTMLElement} root @param {(from: Element, command: Command | null) => void} send */
export function listenForDrags(root, send) {
  /** @type {Touch | null} */
  let touch = null;

  root.addEventListener("pointerdown", (event) => {
    const frame = /** @type {Element} */ (event.target).closest(".marked");
    touch = frame && event.isPrimary ? new Touch(frame, event) : null;
    if (touch?.block.drag) frame?.setPointerCapture(event.pointerId);
  });
  root.addEventListener("pointermove", (event) => touch?.move(event));
  root.addEventListener("pointercancel", () => {
    touch = null;
  });
  root.addEventListener("pointerup", (event) => {
    const command = touch?.dragging ? touch.block.drag : touch?.block.tap;
    if (touch && command) send(touch.frame, { ...command, value: [touch.pin, ...touch.pointOf(event)] });
    touch = null;
  });

  /** For a keyboard or a screen reader. @param {Event} event @param {"tap" | "drag"} action @param {Point} step */
  function press(event, action, [right, down]) {
    const head = /** @type {Element} */ (event.target).closest("[data-pin]");
    const block = JSON.parse(head?.closest(".marked")?.getAttribute("data-block") ?? "null");
    if (!head || !block?.[action]) return;
    const index = Number(head.getAttribute("data-pin"));
    const [{ x, y }, step] = [block.pins[index], KEY_STEP * block.size[0]];
    send(head, { ...block[action], value: [index, x + right * step, y + down * step] });
  }
  root.addEventListener("click", (event) => event.detail === 0 && press(event, "tap", [0, 0]));
  root.addEventListener("keydown", (event) => event.key in ARROWS && press(event, "drag", ARROWS[event.key]));
}
