// The play page's body: what to do now, the lake, and each player's camera tile.

import { draw } from "./blocks.js";
import { h, icon, paint, sends } from "./dom.js";
import { picture } from "./pictures.js";
import { badge } from "./plain.js";

/** @import { Block, Drawer } from "../types.js" */

// A name of this many letters fits on a card that shares a phone's width with one other.
const SHORT_NAME_LETTERS = 10;

/** @param {Block} prompt */
const drawPrompt = ({ badge: diver, title, icon: name, text, warning, evidence }) =>
  h(
    `div.card.outlined.prompt.${warning ? "warning" : ""}`,
    { "aria-live": "polite", style: { "--outline": paint(warning ? "coral" : diver.paint) } },
    h(
      "div.column",
      {},
      h("div.row", {}, badge(diver), h("h2.text.heading", { dir: "auto" }, title)),
      h("div.row", {}, icon(name, null, warning ? "coral" : "water"), h("div.text", { dir: "auto" }, text)),
    ),
    evidence && h("div.evidence", {}, picture(evidence)),
  );

/** @param {Block} seat */
const drawSeat = ({ name, short_name, badge: diver, tile, label, command, to_play }) =>
  h(
    `div.card.seat.${to_play ? "outlined" : ""}`,
    { ...sends(command), style: { "--outline": paint(diver.paint) } },
    h(
      `button.row.${name.length > SHORT_NAME_LETTERS ? "lengthy" : ""}`,
      { "aria-label": label },
      badge(diver),
      h("span.text.one-line.long", { dir: "auto" }, name),
      h("span.text.one-line.short", { dir: "auto" }, short_name),
    ),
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
      h("span.text.heading", { dir: "auto" }, title),
      text ? h("span.text", { dir: "auto" }, text) : null,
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
