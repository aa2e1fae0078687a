// Asks which piece a pawn becomes.
import { el, icon } from "../dom.js";
import { t } from "../site.js";

/** @import { Side, Words } from "../types.js" */
/** @import { Renderer } from "./renderers.js" */

export class Promotion {
  /** Dismiss the question, if it is open. */
  close = () => {};

  /**
   * @param {HTMLElement} board
   * @param {Renderer} renderer
   * @param {Words} words
   */
  constructor(board, renderer, words) {
    this.board = board;
    this.renderer = renderer;
    this.words = words;
  }

  /**
   * @param {string[]} moves which differ in their last letter
   * @param {Side | null} side
   * @returns {Promise<string | null>} the chosen move, or null to go back
   */
  ask(moves, side) {
    const choices = moves.map((move) => {
      const src = this.renderer.pieceUrl(side === "first" ? move[4].toUpperCase() : move[4]);
      return el("button", { value: move }, el("img", { src, alt: this.words.pieces[move[4]] }));
    });
    const back = el("button", { class: "way-back", "aria-label": t("Cancel") }, icon("x"));
    const attributes = { class: "promotion", role: "dialog", "aria-label": t("Promotion") };
    const picker = this.board.appendChild(el("div", attributes, ...choices, back));
    const opener = /** @type {HTMLElement} */ (document.activeElement);
    choices[0].focus({ preventScroll: true });

    return new Promise((resolve) => {
      /** @param {string | null} move */
      const answer = (move) => {
        picker.remove();
        this.close = () => {};
        opener.focus({ preventScroll: true });
        resolve(move);
      };
      this.close = () => answer(null);
      // The tap that opened the picker ends in a click on it, which is not an answer.
      let isPressed = false;
      picker.addEventListener("pointerdown", () => {
        isPressed = true;
      });
      picker.addEventListener("click", (event) => {
        const button = /** @type {Element} */ (event.target).closest("button");
        if (isPressed || event.detail === 0) answer(button?.value || null);
      });
      picker.addEventListener("keydown", (event) => {
        if (event.key === "Escape") answer(null);
      });
    });
  }
}
