// The moves as running text, with comments, and variations set in; and the ways to step through.
import { byId, el } from "../dom.js";
import { notationFor } from "../preferences.js";
import { isKeyTaken, scrollToMove, setUpStepping, showOpening } from "../stepping.js";
import { withoutCommands } from "./tree.js";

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
  /** @type {Map<Step, HTMLElement>} */
  const buttons = new Map();

  /**
   * @param {Step | undefined} first
   * @returns {HTMLElement[]}
   */
  function drawLine(first) {
    let needsNumber = true;
    return (first?.onward ?? []).flatMap((step) => {
      const button = el("button", { tabindex: "-1" }, moveText(study.game, step, needsNumber));
      button.addEventListener("click", () => study.go(step));
      buttons.set(step, button);
      const others = step.alternatives.map((each) =>
        el("div", { class: "variation" }, ...drawLine(each)),
      );
      needsNumber = Boolean(step.comment) || others.length > 0;
      const before = comment(withoutCommands(step.commentBefore));
      return [...before, button, ...comment(step.comment), ...others];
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
    if (change !== "step") {
      buttons.clear();
      byId("tree").replaceChildren(...comment(root.comment), ...drawLine(root.children[0]));
      byId("no-moves").hidden = root.children.length > 0;
    }
    byId("tree").querySelector("[aria-current]")?.removeAttribute("aria-current");
    buttons.get(current)?.setAttribute("aria-current", "true");
    enableButtons(current);
    showOpening(current.path.map(({ position }) => position));
    scrollToMove(buttons.get(current));
  });
}

/** @param {string} text */
function comment(text) {
  return text ? [el("span", { class: "comment" }, text)] : [];
}
