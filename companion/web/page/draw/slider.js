// A bar to drag: the browser's own, which the keyboard and a screen reader can move too.

import { h } from "./dom.js";

/** @type {Record<string, import("../types.js").Drawer>} */
export const SLIDER = {
  slider: ({ label, value, most, command }) =>
    h("input", {
      type: "range",
      min: 0,
      max: most,
      "aria-label": label,
      "data-identity": JSON.stringify([most, command]),
      "data-typed": JSON.stringify(command),
      "data-value": value,
      style: { flex: "none", width: "100%", height: "48px", margin: 0, "accent-color": "var(--deep)" },
    }),
};
