// What a board shows of a position. A page adds what can be moved, and its own marks.
import { endsOf, endsOnOwn } from "./geometry.js";

/** @import { View } from "./board.js" */
/** @import { Geometry } from "./geometry.js" */

/**
 * @param {Geometry} geometry
 * @param {{fen: string, check?: string | null}} position
 * @param {string | null} lastMove
 * @param {string | null} sent a move that the server has yet to answer
 * @returns {View}
 */
export function bareView(geometry, { fen, check = null }, lastMove = null, sent = null) {
  const pieces = geometry.piecesIn(fen);
  if (sent && !endsOnOwn(pieces, sent)) {
    // The piece lands at once. A castling rook or a promotion follows with the server's word.
    const [origin, target] = endsOf(sent);
    pieces.set(target, pieces.get(origin) ?? "").delete(origin);
  }
  return {
    pieces,
    flipped: false,
    movable: null,
    legal: [],
    showsTargets: true,
    lastMove: sent ?? lastMove,
    premove: null,
    hint: null,
    check: sent ? null : check,
    warned: null,
  };
}
