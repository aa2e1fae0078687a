// The teacher's board, on a pupil's screen. A move on it answers her question.

import { api } from "../api.js";
import { spokenMove } from "../board/announcing.js";
import { Board } from "../board/board.js";
import { endsOf, endsOnOwn, sideOf } from "../board/geometry.js";
import { loadRenderer } from "../board/renderers.js";
import { bareView } from "../board/views.js";
import { byId, draw, element, enablePage, html, pageData } from "../dom.js";
import { speak, toastError } from "../messages.js";
import { games, t } from "../site.js";
import { connect, onConnect } from "../socket.js";

/** @import { BoardNews, PupilsLesson, ShownBoard } from "../wire.js" */
/** @import { Renderer } from "../board/renderers.js" */
/** @import { View } from "../board/board.js" */

/** @type {Omit<PupilsLesson, "call">} */
let lesson = pageData("lesson");
/** @type {{game: string, board: Board} | null} */
let mounted = null;

/**
 * @param {Renderer} renderer
 * @param {ShownBoard} shown
 * @returns {View}
 */
function viewOf({ geometry }, shown) {
  const { flipped, shapes, legal } = shown;
  const view = bareView(geometry, shown, shown.last_move);
  const mover = view.pieces.get(legal[0]?.slice(0, 2));
  const movable = mover ? sideOf(mover) : null;
  return { ...view, flipped, legal, movable, hint: lesson.answer, fainter: shapes };
}

/**
 * The teacher may also step back, or jump to another position.
 * @param {Board} board
 * @param {View} view what it is about to show
 */
function sayChange({ words, view: { pieces: before } }, { pieces, lastMove, check }) {
  const squares = new Set([...before.keys(), ...pieces.keys()]);
  const changed = [...squares].filter((square) => before.get(square) !== pieces.get(square));
  if (changed.length === 0) return;
  const [from, to] = endsOf(lastMove ?? "");
  const isMove = lastMove && before.has(from) && changed.includes(from) && changed.length <= 4;
  const captured = endsOnOwn(before, lastMove ?? "") ? null : before.get(to);
  speak(isMove ? spokenMove(words, before, lastMove, { check, captured }) : t("Another position"));
}

/** @param {string} move */
async function answer(move) {
  try {
    take(await api("class/answer", { question: lesson.board?.question, move }));
  } catch (error) {
    toastError(error);
  }
}

async function show() {
  const renderer = lesson.board && (await loadRenderer(lesson.board.game));
  const shown = lesson.board;
  let prompt = shown ? t("Your teacher's board") : pageData("class-name");
  if (shown?.question) {
    prompt = lesson.answer ? t("Sent. You can still change it.") : t("What would you play?");
  }
  draw(byId("prompt"), prompt);
  byId("prompt").classList.toggle("asking", Boolean(shown?.question));
  byId("idle").hidden = Boolean(shown);
  if (!shown) {
    mounted = null;
    return byId("stage").replaceChildren();
  }
  if (!renderer || renderer !== (await loadRenderer(shown.game)) || shown !== lesson.board) return;
  if (mounted?.game === shown.game) {
    const [{ board }, view] = [mounted, viewOf(renderer, shown)];
    sayChange(board, view);
    return board.show(view);
  }
  const words = games[shown.game];
  const frame = element(html`<div id="board" class="board" data-family=${words.family}></div>`);
  byId("stage").replaceChildren(frame);
  const listener = { onMove: answer, onCancel() {} };
  mounted = {
    game: shown.game,
    board: new Board(frame, renderer, words, viewOf(renderer, shown), listener),
  };
}

/** @param {Omit<PupilsLesson, "call">} fresh */
function take(fresh) {
  if (fresh.version < lesson.version) return;
  lesson = fresh;
  show();
}

connect().on("class-board", (/** @type {BoardNews} */ news) => {
  const isSameQuestion = news.board?.question === lesson.board?.question;
  take({ ...news, answer: isSameQuestion ? lesson.answer : null });
});
// The site may have been restored from a backup meanwhile, in which the versions are lower.
onConnect(() => {
  lesson.version = 0;
});
addEventListener("class-lesson", (event) => take(/** @type {CustomEvent} */ (event).detail));
addEventListener("preferences", show);
show();
enablePage();
