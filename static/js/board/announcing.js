// A move for the ear: its sound, and its words for a screen reader.
import { speak } from "../messages.js";
import { t } from "../site.js";
import { playSound } from "../sounds.js";
import { pieceName } from "./cells.js";
import { shownAs } from "./covered.js";
import { endsOf, endsOnOwn, PASS } from "./geometry.js";

/** @import { PositionView, Words } from "../wire.js" */
/** @import { Pieces } from "./geometry.js" */
/** @import { Renderer } from "./renderers.js" */

/** @typedef {{move?: string | null, position: Partial<PositionView> & {fen: string}}} Step */

/** @param {{check?: unknown, captured?: unknown}} after the position that a move has led to */
export function soundMove({ check, captured }) {
  if (check) playSound("check");
  else playSound(captured ? "capture" : "move");
}

/**
 * @param {Words} words
 * @param {Pieces} before
 * @param {string} move
 * @param {Partial<PositionView>} after
 */
export function spokenMove(words, before, move, { check, mate, captured }) {
  const [from, to] = endsOf(move);
  const mover = before.get(from);
  const turned = mover && shownAs(move, mover);
  const piece = mover && pieceName(words, mover);
  const parts = [
    piece &&
      (endsOnOwn(before, move)
        ? t("{piece} castles with the rook on {to}", { piece, to })
        : t("{piece} from {from} to {to}", { piece, from, to })),
    turned && t("turns over as {piece}", { piece: pieceName(words, turned) }),
    captured && t("takes {piece}", { piece: pieceName(words, captured) }),
    check && (mate ? words.checkmate : words.check),
  ];
  return parts.filter(Boolean).join(", ");
}

/**
 * Returns a function to call at each redraw, with the step that is shown and the one before it.
 * It speaks when that is another step, whether by a move or by looking back.
 * @param {Words} words
 * @param {Renderer} renderer
 */
export function narrator(words, { geometry }) {
  let last = "";
  /**
   * @param {Step} step
   * @param {Step | undefined} before
   * @param {string} remark
   */
  return ({ move, position }, before, remark = "") => {
    const shown = `${move} ${position.fen}`;
    const isNews = last && shown !== last && move !== PASS;
    last = shown;
    if (!isNews) return;
    const pieces = before && geometry.piecesIn(before.position.fen);
    const text = pieces
      ? spokenMove(words, pieces, move ?? "", position)
      : t("The starting position");
    speak([text, remark].filter(Boolean).join(". "));
  };
}
