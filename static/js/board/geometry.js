// Squares, and where they lie on the screen. The board knows no rules.

/** @import { Side } from "../wire.js" */

/** @typedef {Map<string, string>} Pieces FEN letters, by the name of their square */

export const PASS = "0000";

export class Geometry {
  /**
   * @param {number} files
   * @param {number} ranks
   * @param {number} firstRank the number of the first player's back rank
   */
  constructor(files, ranks, firstRank) {
    this.files = files;
    this.ranks = ranks;
    this.firstRank = firstRank;
  }

  /**
   * The square in a column and row counted from the top left, or null off the board.
   * @param {number} column
   * @param {number} row
   * @param {boolean} flipped
   */
  squareAt(column, row, flipped) {
    if (column < 0 || column >= this.files || row < 0 || row >= this.ranks) return null;
    const file = flipped ? this.files - 1 - column : column;
    const rank = flipped ? row : this.ranks - 1 - row;
    return `${String.fromCharCode(97 + file)}${rank + this.firstRank}`;
  }

  /**
   * @param {string} square
   * @param {boolean} flipped
   * @returns {[column: number, row: number]}
   */
  placeOf(square, flipped) {
    const file = square.charCodeAt(0) - 97;
    const rank = Number(square[1]) - this.firstRank;
    return flipped ? [this.files - 1 - file, rank] : [file, this.ranks - 1 - rank];
  }

  /**
   * @param {string} fen
   * @returns {Pieces}
   */
  piecesIn(fen) {
    const placement = fen.split(" ")[0].replace(/\d/g, (run) => ".".repeat(Number(run)));
    const pieces = new Map();
    placement.split("/").forEach((letters, row) => {
      [...letters].forEach((letter, column) => {
        if (letter !== ".") pieces.set(this.squareAt(column, row, false), letter);
      });
    });
    return pieces;
  }
}

/**
 * @param {string} piece
 * @returns {Side}
 */
export function sideOf(piece) {
  return piece === piece.toUpperCase() ? "first" : "second";
}

/**
 * A move's origin and target.
 * @param {string} move
 */
export function endsOf(move) {
  return [move.slice(0, 2), move.slice(2, 4)];
}

/**
 * Whether a move ends on a piece of the mover's own, as castling does in Chess960.
 * @param {Pieces} pieces
 * @param {string} move
 */
export function endsOnOwn(pieces, move) {
  const [mover, other] = endsOf(move).map((square) => pieces.get(square));
  return Boolean(mover && other && sideOf(mover) === sideOf(other));
}

/**
 * The move to mark after so many. A pass has no squares, so the move before it stays marked.
 * @param {string[]} moves
 * @param {number} plies
 */
export function lastMoveOf(moves, plies) {
  return moves[plies - 1] === PASS ? moves[plies - 2] : moves[plies - 1];
}

/**
 * The name of a piece's picture, such as "wk".
 * @param {string} piece
 */
export function artName(piece) {
  return (sideOf(piece) === "first" ? "w" : "b") + piece.toLowerCase();
}
