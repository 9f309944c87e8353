// The play page's body: what to do now, the lake, and each player's camera tile.

import { draw } from "./blocks.js";
import { h, icon, paint, sends } from "./dom.js";
import { picture } from "./pictures.js";
import { badge, fitting } from "./plain.js";

/** @import { Block, Drawer } from "../types.js" */

// Two names that share this many first letters are not told apart by their beginning.
const ALIKE_LETTERS = 3;

/** @param {Block} prompt */
const drawPrompt = ({ badge: diver, title, icon: name, text, warning, evidence }) =>
  h(
    `div.card.outlined.prompt.${warning ? "warning" : ""}`,
    { "aria-live": "polite", style: { "--outline": paint(warning ? "coral" : diver.paint) } },
    h(
      "div.column",
      {},
      h("div.row", {}, badge(diver), h("h2.text.heading", {}, ...fitting(title))),
      h("div.row", {}, icon(name, null, warning ? "coral" : "water"), h("div.text", {}, ...fitting(text))),
    ),
    evidence && h("div.evidence", {}, picture(evidence)),
  );

/** Where room is short, the beginning that it shares with another name gives way first. @param {string} name @param {Block[]} seats */
function drawName(name, seats) {
  const letters = [...name];
  const differsAt = (/** @type {Block} */ other) => letters.findIndex((letter, at) => letter !== [...other.name][at]);
  const shared = Math.max(...seats.map(differsAt));
  const at = shared < ALIKE_LETTERS ? 0 : shared;
  return h(
    "span.name",
    { dir: "auto" },
    at > 0 && h("span.one-line.shared", {}, letters.slice(0, at).join("")),
    h("span.one-line", {}, letters.slice(at).join("")),
  );
}

/** @param {Block} seat @param {number} _ @param {Block[]} seats */
const drawSeat = ({ name, badge: diver, tile, label, command, to_play }, _, seats) =>
  h(
    `div.card.seat.${to_play ? "outlined" : ""}`,
    { ...sends(command), style: { "--outline": paint(diver.paint) } },
    h("button.row", { "aria-label": label }, badge(diver), drawName(name, seats)),
    draw({ ...tile, height: null }),
  );

/** @param {Block} splash */
const drawSplash = ({ number, title, text, paint: color, picture: art, skip, flash }) =>
  h(
    `button.splash.${flash ? "flash" : ""}`,
    { ...sends(skip), "data-identity": number },
    h(
      "span.card.column.outlined",
      { style: { "--outline": paint(color) } },
      draw({ ...art, size: null, height: null, width: null }),
      h("span.text.heading", {}, title),
      text ? h("span.text", {}, text) : null,
    ),
  );

/** @type {Record<string, Drawer>} */
export const TABLE = {
  table: ({ prompt, stage, seats, controls, splash, corner, note }) =>
    h(
      "div.table.fill",
      {},
      h(
        "div.places",
        { "data-seats": seats.length },
        drawPrompt(prompt),
        h(
          "div.stage.column",
          {},
          draw(stage),
          h("div.note", { role: "status" }, note ? h("span", { "data-identity": note }, note) : null),
          h("div.corner", {}, corner && draw(corner)),
          h("div", { "aria-live": "polite" }, splash && drawSplash(splash)),
        ),
        h("div.seats", {}, ...seats.map(drawSeat)),
        h("div.row.controls", {}, ...controls.map(draw)),
      ),
    ),
};
