// In the editor, a piece that is not on the board is unseen, unless it is marked as gone.
import { isCovered, unseenIn } from "../board/covered.js";
import { sideOf } from "../board/geometry.js";
import { setUpUnseen } from "../board/unseen.js";
import { byId } from "../dom.js";

/** @import { Words } from "../wire.js" */
/** @import { Pieces } from "../board/geometry.js" */
/** @import { EditorBoard } from "./editor-board.js" */

/**
 * @param {EditorBoard} board
 * @param {Words} words
 * @param {string} startFen
 */
export function setUpUnseenEditor(board, words, startFen) {
  const wholeSet = unseenIn(startFen);
  /** @type {Map<string, number>} known to have been taken */
  const gone = new Map();

  /**
   * @param {Pieces} pieces
   * @param {string} letter
   */
  function offBoard(pieces, letter) {
    const all = [...pieces.values()];
    if (!all.some((piece) => isCovered(piece) && sideOf(piece) === sideOf(letter))) return 0;
    return Math.max((wholeSet.get(letter) ?? 0) - all.filter((each) => each === letter).length, 0);
  }

  const showTray = setUpUnseen(byId("verdict"), board.renderer, words, (letter) => {
    const { pieces } = board.view;
    gone.set(letter, ((gone.get(letter) ?? 0) + 1) % (offBoard(pieces, letter) + 1));
    board.onChange(pieces);
  });

  return {
    /**
     * The FEN's third part, or "" in a game with no covered pieces.
     * @param {Pieces} pieces
     */
    countsFor(pieces) {
      const left = (/** @type {string} */ letter) =>
        offBoard(pieces, letter) - (gone.get(letter) ?? 0);
      return [...wholeSet.keys()].map((letter) => letter + Math.max(left(letter), 0)).join("");
    },
    /**
     * @param {string} fen
     * @param {boolean} isTyped
     */
    show(fen, isTyped) {
      showTray(fen);
      const counts = unseenIn(fen);
      for (const letter of isTyped ? wholeSet.keys() : []) {
        gone.set(
          letter,
          Math.max(offBoard(board.view.pieces, letter) - (counts.get(letter) ?? 0), 0),
        );
      }
    },
  };
}
