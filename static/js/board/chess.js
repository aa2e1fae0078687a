// Chess, drawn by chessboard.js. It only draws: its own dragging and animation stay off.
import "/static/vendor/jquery.js";
import "/static/vendor/chessboard.js";
import { el, vendorUrl } from "../dom.js";
import { artName, Geometry } from "./geometry.js";

/** @import { Drawing, Painter } from "./renderers.js" */

export const geometry = new Geometry(8, 8, 1);

/** @param {string} name */
const artUrl = (name) => vendorUrl(`pieces/chess/${name.toLowerCase()}.svg`);

/** @param {string} piece */
export const pieceUrl = (piece) => artUrl(artName(piece));

/**
 * @param {HTMLElement} board
 * @returns {Drawing}
 */
export function mount(board) {
  const layer = board.appendChild(el("div", { class: "pieces", "aria-hidden": "true" }));
  const chessboard = window.Chessboard(layer, { pieceTheme: artUrl });
  return {
    draw(pieces, flipped) {
      const orientation = flipped ? "black" : "white";
      if (chessboard.orientation() !== orientation) chessboard.orientation(orientation);
      const codes = [...pieces].map(([at, piece]) => [at, artName(piece)[0] + piece.toUpperCase()]);
      chessboard.position(Object.fromEntries(codes), false);
    },
    pieceOn: (square) => layer.querySelector(`.square-${square} img`),
  };
}

/** @type {Painter} */
export function paint(canvas, colour) {
  for (let square = 0; square < 64; square++) {
    const [column, row] = [square % 8, Math.floor(square / 8)];
    canvas.fillStyle = colour((column + row) % 2 ? "--dark-square" : "--light-square");
    canvas.fillRect(100 * column, 100 * row, 100, 100);
  }
}
