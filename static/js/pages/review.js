import { Board } from "../board/board.js";
import { setUpDrawing } from "../board/pointer.js";
import { loadRenderer } from "../board/renderers.js";
import { setUpUnseen } from "../board/unseen.js";
import { bareView } from "../board/views.js";
import { linkFromHere } from "../computer/from-here.js";
import { byId, enablePage, pageData } from "../dom.js";
import { setUpFindings } from "../review/findings.js";
import { setUpGraph } from "../review/graph.js";
import { setUpKeeping } from "../review/keeping.js";
import { setUpMoves } from "../review/moves.js";
import { Practice } from "../review/practice.js";
import { setUpProgress } from "../review/progress.js";
import { Review } from "../review/review.js";
import { setUpVerdict } from "../review/verdict.js";
import { watchForNewBoard } from "../tournament/own-board.js";

const review = new Review(pageData("state"));
const askedPly = Number(new URLSearchParams(location.search).get("ply"));
review.current = review.steps[askedPly] ?? review.current;
const renderer = await loadRenderer(review.game.game);

/** @returns {import("../board/board.js").View} */
function view() {
  const { current, exercise, flipped } = review;
  const grade = review.gradeOf(current.ply);
  const isMistake = grade?.label && current === review.steps[current.ply] && !exercise;
  return {
    ...bareView(renderer.geometry, current.position, current.move),
    hint: isMistake ? grade.best : null,
    ...exercise,
    flipped,
  };
}

const practice = new Practice(review, renderer.geometry);
const board = new Board(byId("board"), renderer, review.words, view(), practice);
setUpDrawing(board);
review.draws(() => board.show(view()));
review.draws(() => linkFromHere(review.game.game, review.current.position));
const showUnseen = setUpUnseen(byId("opening"), renderer, review.words);
review.draws(() => showUnseen(review.current.position.fen));
for (const setUp of [setUpMoves, setUpGraph, setUpVerdict, setUpFindings]) setUp(review);
setUpKeeping(review);
setUpProgress(review, pageData("report"));

const tournament_id = "id" in review.game ? review.game.tournament_id : null;
if (tournament_id?.startsWith("arena-")) {
  import("../arena/at-board.js").then(({ watchForNextGame }) => watchForNextGame(tournament_id));
} else if (tournament_id && review.ownSides.length) watchForNewBoard(tournament_id);

enablePage();
