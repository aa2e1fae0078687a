// What every page knows: the visitor, and the words of their language.
import { pageData } from "./dom.js";

/** @import { Words } from "./wire.js" */

const site = pageData("site");

/** @type {{id: number, name: string, is_guest: boolean, class_id: string | null} | null} */
export const me = site.me;

/** @type {Record<string, Words>} */
export const games = site.games;

/** @type {string} */
export const siteName = site.name;

export const language = document.documentElement.lang;

/**
 * Translate a text, and fill in its {placeholders}.
 * @param {string} text
 * @param {Record<string, string | number>} values
 * @returns {string}
 */
export function t(text, values = {}) {
  /** @type {string} */
  const translated = site.texts[text] || text;
  return translated.replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);
}
