// Pieces that lie face down. A FEN writes each as an x, and counts those not yet seen.
import { t } from "../site.js";
import { endsOf, sideOf } from "./geometry.js";

/** @import { Side } from "../wire.js" */
/** @import { Board } from "./board.js" */

/** @param {string | undefined} piece */
export function isCovered(piece) {
  return piece === "X" || piece === "x";
}

/**
 * How many of each piece have not been seen, by FEN letter.
 * @param {string} fen
 * @param {Side} [side] only that side's
 * @returns {Map<string, number>}
 */
export function unseenIn(fen, side) {
  const counts = fen.split(" ")[2]?.match(/[a-z]\d/gi) ?? [];
  const wanted = counts.filter((count) => !side || sideOf(count[0]) === side);
  return new Map(wanted.map((count) => [count[0], Number(count[1])]));
}

/**
 * What a move shows one of a side's covered pieces to have been.
 * @param {string} move
 * @param {string} piece the covered one
 */
export function shownAs(move, piece) {
  if (!isCovered(piece)) return undefined;
  return [...move.slice(4)].find((letter) => sideOf(letter) === sideOf(piece));
}

/**
 * Where nobody draws the pieces, ask what a move turned over and what it took.
 * @param {Board} board
 * @param {string} fen
 * @param {string} choice a legal move
 * @returns {Promise<string | null>} the move with its letters, or null to go back
 */
export async function askWhatTheyWere(board, fen, choice) {
  const pieces = board.renderer.geometry.piecesIn(fen);
  const [mover = "", victim = ""] = endsOf(choice).map((square) => pieces.get(square));
  const kindsOf = (/** @type {string} */ piece) => [...unseenIn(fen, sideOf(piece)).keys()];

  let turned = /** @type {string | null} */ ("");
  if (isCovered(mover)) {
    const kinds = kindsOf(mover);
    turned =
      kinds.length > 1 ? await board.picker.ask(t("What did it turn out to be?"), kinds) : kinds[0];
  }
  if (turned === null || !isCovered(victim)) return turned === null ? null : choice + turned;
  const question = t("What was the piece that it took?");
  const taken = await board.picker.ask(question, [...kindsOf(victim), victim]);
  return taken && choice + turned + (isCovered(taken) ? "" : taken);
}
