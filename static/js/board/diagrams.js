// Positions that cannot be played on. A `.board` names its own in `data-family`, `data-fen` and,
// if the second player is at the bottom, `data-side`.
import { all } from "../dom.js";
import { preferences } from "../preferences.js";
import { loadRenderer } from "./renderers.js";

/** @type {WeakMap<HTMLElement, string>} */
const drawn = new WeakMap();

/** Draws those that are new or have changed. */
export function drawDiagrams() {
  all(".board[data-fen]").forEach(async (board) => {
    const { mount, geometry } = await loadRenderer(`${board.dataset.family}`);
    const look = JSON.stringify([board.dataset, preferences.pieces]);
    if (drawn.get(board) === look) return;
    drawn.set(board, look);
    board.replaceChildren();
    mount(board).draw(geometry.piecesIn(`${board.dataset.fen}`), board.dataset.side === "second");
  });
}

addEventListener("preferences", drawDiagrams);
