import { Board } from "../board/board.js";
import { loadRenderer } from "../board/renderers.js";
import { byId, enablePage, pageData } from "../dom.js";
import { setUpFindings } from "../review/findings.js";
import { setUpGraph } from "../review/graph.js";
import { setUpMoves } from "../review/moves.js";
import { Practice } from "../review/practice.js";
import { setUpProgress } from "../review/progress.js";
import { Study } from "../review/study.js";
import { setUpVerdict } from "../review/verdict.js";
import { watchForNewBoard } from "../tournament/own-board.js";

const study = new Study(pageData("state"));
const askedPly = Number(new URLSearchParams(location.search).get("ply"));
study.current = study.steps[askedPly] ?? study.current;
const renderer = await loadRenderer(study.game.game);

/** @returns {import("../board/board.js").View} */
function view() {
  const { current, exercise, flipped } = study;
  const grade = study.gradeOf(current.ply);
  const isAtFault = grade?.label && current === study.steps[current.ply] && !exercise;
  return {
    pieces: renderer.geometry.piecesIn(current.position.fen),
    flipped,
    movable: null,
    legal: [],
    showsTargets: true,
    lastMove: current.move,
    premove: null,
    hint: isAtFault ? grade.best : null,
    check: current.position.check,
    warned: null,
    ...exercise,
  };
}

const practice = new Practice(study, renderer.geometry);
const board = new Board(byId("board"), renderer, study.words, view(), practice);
study.draws(() => board.show(view()));
for (const setUp of [setUpMoves, setUpGraph, setUpVerdict, setUpFindings]) setUp(study);
setUpProgress(study, pageData("report"));
study.redraw();
addEventListener("preferences", () => study.redraw());

const { tournament_id } = study.game;
if (tournament_id && study.ownSides.length) watchForNewBoard(tournament_id);

enablePage();
