// What is drawn on the analysis board belongs to the move that is shown, and is saved with it.
import { all, byId } from "../dom.js";
import { toggled } from "./drawn.js";

/** @import { Board } from "../board/board.js" */
/** @import { Study } from "./study.js" */

/**
 * @param {Study} study
 * @param {Board} board
 */
export function setUpInks(study, board) {
  const [pen, inks] = [byId("pen"), byId("inks")];
  board.shapes.keep = (shape) => {
    study.current.shapes = toggled(study.current.shapes, shape);
    study.redraw();
  };
  byId("rub-out").addEventListener("click", () => {
    study.current.shapes = [];
    study.redraw();
  });

  const colours = /** @type {HTMLButtonElement[]} */ (all("[data-ink]", inks));
  for (const button of colours) {
    button.addEventListener("click", () => {
      board.shapes.ink = `${button.dataset.ink}`;
      show();
    });
  }

  function show() {
    inks.hidden = !board.isDrawing;
    for (const button of colours) {
      button.setAttribute("aria-pressed", `${button.dataset.ink === board.shapes.ink}`);
    }
    byId("rub-out").setAttribute("aria-disabled", `${study.current.shapes.length === 0}`);
  }
  pen.addEventListener("click", show);
  study.draws(show);
}
