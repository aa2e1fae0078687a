// Choices that this browser remembers.
import { games, language } from "./site.js";

/**
 * @param {string} key
 * @returns {Record<string, any>}
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage[key]) ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {string} key
 * @param {object} value
 */
export function remember(key, value) {
  try {
    localStorage[key] = JSON.stringify(value);
  } catch {
    // Storage is turned off, so the choice lasts only as long as this page.
  }
}

/** @type {Record<string, any>} */
export const preferences = {
  theme: "system",
  colours: "wood",
  pieces: "brush",
  sound: true,
  chat: true,
  turnBoard: false,
  ...recall("preferences"),
};

/**
 * Change a preference. Whoever cares listens for `preferences` on the window.
 * @param {string} name
 * @param {string | boolean} value
 */
export function prefer(name, value) {
  preferences[name] = value;
  remember("preferences", { ...recall("preferences"), [name]: value });
  dispatchEvent(new CustomEvent("preferences", { detail: preferences }));
}

/**
 * The notation chosen for a game; until one is, that of the page's language.
 * @param {string} game
 * @returns {string}
 */
export function notationFor(game) {
  const usual = language === "vi" ? "vietnamese" : Object.keys(games[game].notations)[0];
  return preferences[`notation-${game}`] ?? usual;
}
