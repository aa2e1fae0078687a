// The editor's spare pieces, and its tools for moving and removing.
import { pieceName } from "../board/cells.js";
import { all } from "../dom.js";

/** @import { Words } from "../wire.js" */
/** @import { EditorBoard } from "./editor-board.js" */

/**
 * @param {EditorBoard} board
 * @param {Words} words
 */
export function setUpPalette(board, words) {
  const buttons = /** @type {HTMLButtonElement[]} */ (all("#palette button"));
  let dragged = "";

  /** @param {string} tool */
  function choose(tool) {
    board.tool = tool;
    board.lift(null);
    for (const button of buttons) button.setAttribute("aria-pressed", `${button.value === tool}`);
  }

  function draw() {
    for (const button of buttons.filter(({ draggable }) => draggable)) {
      button.querySelector("img")?.setAttribute("src", board.renderer.pieceUrl(button.value));
      button.title = pieceName(words, button.value);
      button.setAttribute("aria-label", button.title);
    }
  }

  for (const button of buttons) {
    button.addEventListener("click", () => {
      choose(board.tool === button.value ? "move" : button.value);
    });
    button.addEventListener("dragstart", (event) => {
      event.dataTransfer?.setData("text/plain", button.value);
      dragged = button.value;
    });
    button.addEventListener("dragend", () => {
      dragged = "";
    });
  }
  board.cells.element.addEventListener("dragover", (event) => dragged && event.preventDefault());
  board.cells.element.addEventListener("drop", (event) => {
    event.preventDefault();
    const { square } = /** @type {HTMLElement} */ (event.target).dataset;
    if (square && dragged) board.put(square, dragged);
  });

  choose("move");
  draw();
  addEventListener("preferences", draw);
}
