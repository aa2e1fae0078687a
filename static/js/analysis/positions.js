// A position that can be played on, as the server describes it, and the same in words.
import { bareView } from "../board/views.js";
import { other, verdict, winnerOf } from "../describe.js";
import { games, t } from "../site.js";

/** @import { Playable, Summary } from "../wire.js" */
/** @import { View } from "../board/board.js" */
/** @import { Renderer } from "../board/renderers.js" */

/**
 * @param {Renderer} renderer
 * @param {Playable} position
 * @param {string | null} lastMove
 * @param {string | null} sent a move that lands at once, while the server's word is awaited
 * @returns {View}
 */
export function viewOf({ geometry }, position, lastMove, sent = null) {
  const { turn, legal, warning } = position;
  if (sent && legal.some((move) => sent.startsWith(move)))
    return bareView(geometry, position, lastMove, sent);
  const movable = legal.length > 0 && !sent ? turn : null;
  const warned = warning?.square ?? null;
  return { ...bareView(geometry, position, lastMove), movable, legal, warned };
}

/**
 * What the referee would say, if anything.
 * @param {string} game
 * @param {Pick<Playable, "turn" | "outcome" | "warning">} position
 */
export function rulingText(game, { turn, outcome, warning }) {
  if (outcome) {
    const { headline, why } = verdict(/** @type {Summary} */ ({ game, turn }), outcome, null);
    return `${why} · ${headline}`;
  }
  if (!warning) return "";
  const winner = winnerOf(warning);
  if (!winner) return t("The position is repeating. Once more, and it is a draw.");
  const side = games[game].sides[other(winner)];
  return t("The position is repeating. Once more, and {side} loses.", { side });
}
