// A record's moves as running text, with comments, and variations set in.
import { el } from "../dom.js";

/** @import { Position, Side } from "../types.js" */

/**
 * @typedef {object} Ply
 * @property {string} move
 * @property {number} number
 * @property {Side} side
 * @property {Position} position
 * @property {number[]} glyphs
 * @property {string} comment
 * @property {string} comment_before
 * @property {Ply[][]} variations
 */

/** @typedef {{move: string, position: Position, previous?: Step, next?: Step, button?: HTMLElement}} Step */

/** @type {Record<number, string>} */
const GLYPHS = { 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 10: " =", 13: " ∞" };
Object.assign(GLYPHS, { 14: " +=", 15: " =+", 16: " +/−", 17: " −/+", 18: " +−", 19: " −+" });

/** @param {string} text */
export function comment(text) {
  return text ? [el("span", { class: "comment" }, text)] : [];
}

/**
 * Draw a line, and link its steps on from `previous`.
 * @param {Ply[]} plies
 * @param {Step} previous
 * @param {(step: Step) => void} go
 * @param {((notation: string) => void)[]} labellers gains a function that labels each button
 * @returns {HTMLElement[]}
 */
export function drawLine(plies, previous, go, labellers) {
  let needsNumber = true;
  let last = previous;
  return plies.flatMap((ply) => {
    const button = el("button", { tabindex: "-1" });
    /** @type {Step} */
    const step = { move: ply.move, position: ply.position, previous: last, button };
    last.next ??= step;
    button.addEventListener("click", () => go(step));
    const afterBreak = needsNumber ? `${ply.number}… ` : "";
    const number = ply.side === "first" ? `${ply.number}. ` : afterBreak;
    const glyphs = ply.glyphs.map((glyph) => GLYPHS[glyph] ?? "").join("");
    labellers.push((notation) => {
      button.textContent = `${number}${ply.position.written?.[notation] ?? "--"}${glyphs}`;
    });
    const variations = ply.variations.map((line) =>
      el("div", { class: "variation" }, ...drawLine(line, last, go, labellers)),
    );
    needsNumber = Boolean(ply.comment) || variations.length > 0;
    last = step;
    return [...comment(ply.comment_before), button, ...comment(ply.comment), ...variations];
  });
}
