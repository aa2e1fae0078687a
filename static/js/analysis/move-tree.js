// The moves as running text, with comments, and variations set in; and the ways to step through.
import { all, byId, draw, html, nothing } from "../dom.js";
import { notationFor } from "../preferences.js";
import { isKeyTaken, scrollToMove, setUpStepping, showOpening } from "../stepping.js";
import { withoutCommands } from "./tree.js";

/** @import { Content } from "../dom.js" */
/** @import { Study } from "./study.js" */
/** @import { Step } from "./tree.js" */

/** @type {Record<number, string>} */
const GLYPHS = { 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 10: " =", 13: " ∞" };
Object.assign(GLYPHS, { 14: " +=", 15: " =+", 16: " +/−", 17: " −/+", 18: " +−", 19: " −+" });

/**
 * A step's move, such as "3. Bb5!". The second player's has its number only if asked.
 * @param {string} game
 * @param {Step} step
 * @param {boolean} needsNumber
 */
export function moveText(game, { parent, position, glyphs }, needsNumber = true) {
  if (!parent) return "";
  const { turn, number } = parent.position;
  const afterBreak = needsNumber ? `${number}… ` : "";
  const written = position.written?.[notationFor(game)] ?? "--";
  const marks = glyphs.map((glyph) => GLYPHS[glyph] ?? "").join("");
  return `${turn === "first" ? `${number}. ` : afterBreak}${written}${marks}`;
}

/** @param {Study} study */
export function setUpMoveTree(study) {
  /**
   * @param {Step | undefined} first
   * @returns {Content[]}
   */
  function line(first) {
    let needsNumber = true;
    return (first?.onward ?? []).map((step) => {
      const text = moveText(study.game, step, needsNumber);
      const current = step === study.current ? "true" : nothing;
      const button = html`<button tabindex="-1" aria-current=${current}
        @click=${() => study.go(step)}>${text}</button>`;
      const others = step.alternatives.map(
        (each) => html`<div class="variation">${line(each)}</div>`,
      );
      needsNumber = Boolean(step.comment) || others.length > 0;
      return [comment(withoutCommands(step.commentBefore)), button, comment(step.comment), others];
    });
  }

  const enableButtons = setUpStepping(
    {
      "to-start": () => study.root,
      back: () => study.current.parent ?? study.current,
      forward: () => study.current.children[0] ?? study.current,
      "to-end": () => study.current.onward.at(-1) ?? study.current,
    },
    (step) => study.go(step),
  );

  addEventListener("keydown", (event) => {
    const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const choices = study.current.parent?.children ?? [];
    if (!way || choices.length < 2 || isKeyTaken(event)) return;
    event.preventDefault();
    study.go(choices[(choices.indexOf(study.current) + way + choices.length) % choices.length]);
  });

  study.draws((change) => {
    if (change === "look") return;
    const { root, current } = study;
    draw(byId("tree"), comment(root.comment), line(root.children[0]));
    byId("no-moves").hidden = root.children.length > 0;
    enableButtons(current);
    showOpening(current.path.map(({ position }) => position));
    scrollToMove(all("#tree [aria-current]")[0]);
  });
}

/** @param {string} text */
function comment(text) {
  return text ? html`<span class="comment">${text}</span>` : null;
}
