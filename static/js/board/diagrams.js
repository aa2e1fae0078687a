// Positions that cannot be played on. A `.board` names its own in `data-game`, `data-fen` and,
// if the second player is at the bottom, `data-side`.
import { all } from "../dom.js";
import { loadRenderer } from "./renderers.js";

/** @import { Side } from "../types.js" */

/**
 * @param {HTMLElement} board
 * @param {string} fen
 * @param {Side} side
 */
export function setDiagram(board, fen, side = "first") {
  if (board.dataset.fen === fen && board.dataset.side === side) return;
  Object.assign(board.dataset, { fen, side });
  draw(board);
}

export function drawDiagrams() {
  for (const board of all(".board[data-fen]")) draw(board);
}

/** @param {HTMLElement} board */
async function draw(board) {
  const { mount, geometry } = await loadRenderer(`${board.dataset.game}`);
  board.replaceChildren();
  mount(board).draw(geometry.piecesIn(`${board.dataset.fen}`), board.dataset.side === "second");
}

addEventListener("preferences", drawDiagrams);
