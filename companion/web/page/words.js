// The few sentences that the page says by itself. They come from companion/web/words.py.

import { byId } from "./draw/dom.js";

/** @type {Record<string, Record<string, string>>} */
const catalogs = JSON.parse(byId("words").textContent ?? "");

/** Setting it at all makes the browser style and lay out the whole page again. @param {string} language */
export function setLanguage(language) {
  if (document.documentElement.lang !== language) document.documentElement.lang = language;
}

/** @param {string} key */
export const word = (key) => catalogs[document.documentElement.lang][key];

setLanguage(navigator.languages.map((tag) => tag.split("-")[0]).find((code) => code in catalogs) ?? "en");
