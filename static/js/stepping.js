// The buttons and keys that step through a game, and what follows the move being shown.
import { byId } from "./dom.js";
import { language } from "./site.js";

/** @import { PositionView } from "./wire.js" */

const KEYS = { "to-start": "Home", back: "ArrowLeft", forward: "ArrowRight", "to-end": "End" };

/**
 * @template Place
 * @param {Record<keyof typeof KEYS, () => Place>} targets where each button leads
 * @param {(place: Place) => void} go
 * @returns {(current: Place) => void} disables the buttons that lead nowhere
 */
export function setUpStepping(targets, go) {
  const ids = /** @type {(keyof typeof KEYS)[]} */ (Object.keys(KEYS));
  for (const id of ids) byId(id).addEventListener("click", () => go(targets[id]()));
  addEventListener("keydown", (event) => {
    if (event.key === "f" && !event.ctrlKey && !isKeyTaken(event)) byId("flip").click();
    const id = ids.find((each) => KEYS[each] === event.key);
    if (!id || isKeyTaken(event)) return;
    event.preventDefault();
    go(targets[id]());
  });
  return (current) => {
    // Not `disabled`, which would throw the keyboard's focus back to the top of the page.
    for (const id of ids) byId(id).setAttribute("aria-disabled", `${targets[id]() === current}`);
  };
}

/**
 * Whether a key is meant for a field, the board or the browser.
 * @param {KeyboardEvent} event
 */
export function isKeyTaken({ target, altKey, metaKey }) {
  const owners = "input:not([type=checkbox]), textarea, dialog, .board";
  return altKey || metaKey || /** @type {Element} */ (target).closest(owners) !== null;
}

/**
 * Not scrollIntoView, which on a phone would scroll the board away.
 * @param {HTMLElement | null | undefined} move
 */
export function scrollToMove(move) {
  const scroller = byId("moves-scroller");
  scroller.scrollTop = (move?.offsetTop ?? 0) - scroller.clientHeight / 2;
}

/**
 * Name the last opening that a line has passed through.
 * @param {PositionView[]} positions
 */
export function showOpening(positions) {
  const name = positions.filter(({ opening }) => opening).at(-1)?.opening;
  byId("opening").textContent = name?.[language] ?? "";
  byId("opening").hidden = !name;
}
