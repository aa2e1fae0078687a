// A board on which any piece goes anywhere.
import { Board } from "../board/board.js";

/** @import { Geometry, Pieces } from "../board/geometry.js" */

export class EditorBoard extends Board {
  /** "move", "erase", or the FEN letter of the piece that a press puts down. */
  tool = "move";
  /** @type {(pieces: Pieces) => void} */
  onChange = () => {};

  /** @param {string} square */
  canLift(square) {
    return this.tool === "move" && this.view.pieces.has(square);
  }

  /** @param {string} square */
  press(square) {
    if (this.tool === "move") {
      if (this.lifted && this.lifted !== square) this.place(square);
      else if (this.canLift(square)) this.lift(square);
      return;
    }
    const isRemoval = this.tool === "erase" || this.view.pieces.get(square) === this.tool;
    this.put(square, isRemoval ? undefined : this.tool);
  }

  /** @param {string} target */
  async place(target) {
    const origin = `${this.lifted}`;
    const pieces = new Map(this.view.pieces);
    pieces.set(target, `${pieces.get(origin)}`).delete(origin);
    this.lift(null);
    this.onChange(pieces);
  }

  /**
   * @param {string} square
   * @param {string | undefined} piece
   */
  put(square, piece) {
    const pieces = new Map(this.view.pieces);
    if (piece) pieces.set(square, piece);
    else pieces.delete(square);
    this.onChange(pieces);
  }
}

/**
 * The first part of a FEN.
 * @param {Geometry} geometry
 * @param {Pieces} pieces
 */
export function placementOf(geometry, pieces) {
  const rows = Array.from({ length: geometry.ranks }, (_, row) =>
    Array.from(
      { length: geometry.files },
      (_, column) => pieces.get(`${geometry.squareAt(column, row, false)}`) ?? ".",
    ).join(""),
  );
  return rows.join("/").replace(/\.+/g, (run) => `${run.length}`);
}
