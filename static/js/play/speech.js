// What the board shows, in words for a screen reader.
import { spokenMove } from "../board/announcing.js";
import { PASS } from "../board/geometry.js";
import { other, playerName } from "../describe.js";
import { byId, draw } from "../dom.js";
import { speak } from "../messages.js";
import { t } from "../site.js";

/** @import { Renderer } from "../board/renderers.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {Renderer} renderer
 */
export function setUpSpeech(table, { geometry }) {
  /** @param {number} ply */
  const piecesAt = (ply) => geometry.piecesIn(table.history[ply].fen);
  /** @param {string} move one that has not been played */
  const planned = (move) => spokenMove(table.words, piecesAt(table.shownPly), move, {});

  function shownMove() {
    const { shownPly, state, history, words } = table;
    const ply = shownPly - Number(state.moves[shownPly - 1] === PASS);
    return ply
      ? spokenMove(words, piecesAt(ply - 1), state.moves[ply - 1], history[ply])
      : t("The starting position");
  }

  // Someone may be brought here by a pairing, or come back after days.
  if (table.state.status === "playing") speak([seatText(table), shownMove()].join(" "));

  let { shownPly: lastPly, hint: lastHint, proposed: lastProposed, premove: lastPremove } = table;
  table.draws(() => {
    const { shownPly, hint, proposed, premove, words } = table;
    if (hint && hint !== lastHint) speak(`${t("Hint")}: ${planned(hint.move)}`);
    else if (proposed && proposed !== lastProposed) speak(planned(proposed));
    else if (premove && premove !== lastPremove && !premove.notation) {
      speak(t("Premove: {move}", { move: planned(premove.move) }));
    } else if (shownPly !== lastPly) speak(shownMove());
    [lastPly, lastHint, lastProposed, lastPremove] = [shownPly, hint, proposed, premove];
    draw(byId("heading"), [words.name, seatText(table)].filter(Boolean).join(". "));
  });
}

/** @param {Table} table */
function seatText({ state, ownSide, words }) {
  if (!ownSide) return "";
  const [side, name] = [words.sides[ownSide], playerName(state, other(ownSide))];
  return t("You play {side} against {name}.", { side, name });
}
