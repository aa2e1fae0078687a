import { viewOf } from "../analysis/positions.js";
import { treeOf } from "../analysis/study.js";
import { narrator } from "../board/announcing.js";
import { Board } from "../board/board.js";
import { pieceName } from "../board/cells.js";
import { loadRenderer } from "../board/renderers.js";
import { setUpUnseen } from "../board/unseen.js";
import { all, byId, enablePage, field, pageData } from "../dom.js";
import { flourish } from "../flourish.js";
import { Drill } from "../guess/drill.js";
import { drawPanel } from "../guess/panel.js";
import { Syllabus } from "../guess/syllabus.js";
import { confirm, speak } from "../messages.js";
import { notationFor } from "../preferences.js";
import { games, t } from "../site.js";

/** @import { Guessing, Side } from "../wire.js" */
/** @import { Step } from "../analysis/tree.js" */

/** @type {Guessing} */
const asked = pageData("guessing");
const [{ game, result }] = asked.records;
const renderer = await loadRenderer(game);
const narrate = narrator(games[game], renderer);

/** @type {Step[]} Records that start from one position make one tree. */
const roots = [];
for (const tree of asked.records.map(treeOf)) {
  const same = roots.find(({ position }) => position.fen === tree.position.fen);
  if (same) same.merge(tree);
  else roots.push(tree);
}

const form = byId("terms", HTMLFormElement);
const [side, lines] = [field(form, "side"), field(form, "lines")];
const mainLine = roots[0].onward;
const hasVariations = mainLine.some(({ children }) => children.length > 1);
const isRepertoire = asked.is_collection || (hasVariations && result === "*" && !asked.ply);
const winner = result === "0-1" && !asked.is_collection ? "second" : null;
side.value = asked.side ?? winner ?? roots[0].position.turn;
const wanted = new URLSearchParams(location.search).get("lines");
lines.value = wanted === "all" || (isRepertoire && wanted !== "main") ? "all" : "main";
all(".chips-lines", form)[0].hidden = asked.is_collection || !hasVariations;

function syllabus() {
  const hasEveryLine = lines.value === "all";
  const starts = hasEveryLine ? roots : [mainLine[asked.ply] ?? roots[0]];
  return new Syllabus(starts, /** @type {Side} */ (side.value), hasEveryLine);
}

const drill = new Drill(game, asked.source, syllabus());

function view() {
  const { current, tried, phase, answer, isHinted, syllabus } = drill;
  const shown = viewOf(renderer, current.position, current.move, tried);
  const square = isHinted && !tried ? answer?.move.slice(0, 2) : null;
  const isAnswered = !answer || current.position.turn !== syllabus.side;
  return {
    ...shown,
    movable: phase === "asking" ? shown.movable : null,
    flipped: syllabus.side === "second",
    hint: square ? square + square : null,
    saved: isAnswered ? current.shapes : [],
  };
}

const board = new Board(byId("board"), renderer, games[game], view(), {
  onMove: (move) => drill.guess(move),
  onCancel() {},
});
const showUnseen = setUpUnseen(byId("opening"), renderer, games[game]);

async function restart() {
  const { hasEveryLine, ends, waiting } = drill.syllabus;
  const isHalfWay = hasEveryLine && waiting.length > 0 && waiting.length < ends.length;
  if (isHalfWay && !(await confirm(t("Forget which lines you know?"), t("Start again")))) return;
  drill.begin(syllabus(), true);
  scrollTo(0, 0);
}
byId("restart").addEventListener("click", restart);

form.addEventListener("change", () => {
  const query = `${asked.source}&ply=${asked.ply}&side=${side.value}&lines=${lines.value}`;
  history.replaceState(null, "", `?${query}`);
  drill.begin(syllabus());
  scrollTo(0, 0);
});

const typed = field(byId("typed", HTMLFormElement), "move");
byId("typed").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (typed.value.trim() && (await drill.guess(typed.value, notationFor(game)))) typed.value = "";
  else typed.select();
});

drill.begin(drill.syllabus);
let { phase } = drill;
drill.draws(() => {
  board.show(view());
  showUnseen(drill.current.position.fen);
  drawPanel(drill, restart);
  narrate(drill.current, drill.current.parent);
  const circled = board.view.hint?.slice(0, 2) ?? "";
  const piece = board.view.pieces.get(circled);
  if (piece) speak(`${pieceName(games[game], piece)} ${circled}`);
  const example = games[game].examples[notationFor(game)];
  typed.placeholder = t("Type a move, like {example}", { example });
  const isWellDone = drill.said && 2 * drill.missed.size < drill.questions.length;
  if (drill.phase === "finished" && phase !== "finished" && isWellDone) flourish(byId("board"));
  phase = drill.phase;
});

enablePage();
