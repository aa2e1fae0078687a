// A move for the ear: its sound, and its words for a screen reader.
import { t } from "../site.js";
import { playSound } from "../sounds.js";
import { pieceName } from "./cells.js";
import { endsOf } from "./geometry.js";

/** @import { Position, Words } from "../types.js" */
/** @import { Pieces } from "./geometry.js" */

/** @param {{check?: unknown, captured?: unknown}} after the position that a move has led to */
export function soundMove({ check, captured }) {
  if (check) playSound("check");
  else playSound(captured ? "capture" : "move");
}

/**
 * @param {Words} words
 * @param {Pieces} before
 * @param {string} move
 * @param {Partial<Position>} after
 */
export function spokenMove(words, before, move, { check, mate, captured }) {
  const [from, to] = endsOf(move);
  const mover = before.get(from);
  const parts = [
    mover && t("{piece} from {from} to {to}", { piece: pieceName(words, mover), from, to }),
    captured && t("takes {piece}", { piece: pieceName(words, captured) }),
    check && (mate ? words.checkmate : words.check),
  ];
  return parts.filter(Boolean).join(", ");
}
