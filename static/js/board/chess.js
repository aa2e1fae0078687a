// Chess, drawn by chessboard.js. It only draws: its own dragging and animation stay off.
import "/static/vendor/jquery.js";
import "/static/vendor/chessboard.js";
import { element, html, vendorUrl } from "../dom.js";
import { artName, endsOf, Geometry } from "./geometry.js";

/** @import { Words } from "../wire.js" */
/** @import { View } from "./board.js" */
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
  const layer = board.appendChild(element(html`<div class="pieces" aria-hidden="true"></div>`));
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

/** @type {Record<string, string>} */
const ONTO_THE_ROOK = { KRe1h1: "e1g1", KRe1a1: "e1c1", kre8h8: "e8g8", kre8a8: "e8c8" };

/**
 * The castling that a move stands for, as the game writes it, or null if it is no castling.
 * @param {string} move
 * @param {View} view
 * @param {Words} words
 */
export function castlingFor(move, { pieces, legal }, words) {
  const [origin, target] = endsOf(move);
  const pair = `${pieces.get(origin)}${pieces.get(target) ?? ""}`;
  if (!words.castles_onto_rook) return ONTO_THE_ROOK[pair + move] ?? null;
  if (/^(KR.1.1|kr.8.8)$/.test(pair + move)) return move;
  // Out of habit, the king may be put where he lands, if that is no ordinary step.
  if (!/^(K.1[cg]1|k.8[cg]8)$/.test(pair + move)) return null;
  if (Math.abs(move.charCodeAt(0) - move.charCodeAt(2)) < 2) return null;
  const rook = pair === "K" ? "R" : "r";
  const isOnThatWing = (/** @type {string} */ square) =>
    pieces.get(square) === rook && square > origin === (target[0] === "g");
  return legal.find((each) => each.startsWith(origin) && isOnThatWing(endsOf(each)[1])) ?? null;
}
