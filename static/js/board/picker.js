// Asks for a piece: what a pawn becomes, or what a covered piece was.
import { element, html, icon } from "../dom.js";
import { t } from "../site.js";
import { shieldFinger } from "../taps.js";
import { isCovered } from "./covered.js";

/** @import { Words } from "../wire.js" */
/** @import { Renderer } from "./renderers.js" */

export class Picker {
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
   * @param {string} question
   * @param {string[]} pieces FEN letters. A covered one stands for "I do not know".
   * @returns {Promise<string | null>} the chosen one, or null to go back
   */
  ask(question, pieces) {
    this.close();
    const choices = pieces.map((piece) => {
      const name = isCovered(piece) ? t("Not known") : this.words.pieces[piece.toLowerCase()];
      return html`<button value=${piece} title=${name}>
        <img src=${this.renderer.pieceUrl(piece)} alt=${name}>
      </button>`;
    });
    const back = html`<button class="way-back" aria-label=${t("Cancel")}>${icon("x")}</button>`;
    const picker = this.board.appendChild(
      element(
        html`<div class="promotion" role="dialog" aria-label=${question}>
          <p aria-hidden="true">${question}</p>${choices}${back}
        </div>`,
      ),
    );
    const opener = /** @type {HTMLElement} */ (document.activeElement);
    picker.querySelector("button")?.focus({ preventScroll: true });
    shieldFinger();

    return new Promise((resolve) => {
      /** @param {string | null} piece */
      const answer = (piece) => {
        picker.remove();
        this.close = () => {};
        opener.focus({ preventScroll: true });
        resolve(piece);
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
