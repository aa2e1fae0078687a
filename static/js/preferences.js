// Choices that this browser remembers.
import { games, language } from "./site.js";

/** @typedef {"localStorage" | "sessionStorage"} Place the second is for one tab */

/**
 * @param {string} key
 * @param {Place} place
 * @returns {Record<string, any>}
 */
export function recall(key, place = "localStorage") {
  try {
    return JSON.parse(window[place][key]) ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {string} key
 * @param {object | null} value null forgets it
 * @param {Place} place
 * @returns {boolean} false if storage is full or turned off
 */
export function remember(key, value, place = "localStorage") {
  try {
    if (value) window[place][key] = JSON.stringify(value);
    else window[place].removeItem(key);
    return true;
  } catch {
    return false;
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
 * The notation chosen for a game's family; until one is, that of the page's language.
 * @param {string} game
 * @returns {string}
 */
export function notationFor(game) {
  const usual = language === "vi" ? "vietnamese" : Object.keys(games[game].notations)[0];
  return preferences[`notation-${games[game].family}`] ?? usual;
}
