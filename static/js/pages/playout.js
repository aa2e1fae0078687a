import { viewOf } from "../analysis/positions.js";
import { narrator, soundMove } from "../board/announcing.js";
import { Board } from "../board/board.js";
import { endsOf } from "../board/geometry.js";
import { setUpDrawing } from "../board/pointer.js";
import { loadRenderer } from "../board/renderers.js";
import { Run } from "../course/run.js";
import { statusOf } from "../course/status.js";
import { all, byId, enablePage, pageData } from "../dom.js";
import { flourish } from "../flourish.js";
import { errand } from "../homework/errand.js";
import { confirm, speak, toastError } from "../messages.js";
import { MoveList } from "../move-list.js";
import { showStatus } from "../puzzles/panels.js";
import { setUpTyping } from "../puzzles/typing.js";
import { games, t } from "../site.js";
import { playSound } from "../sounds.js";
import { setUpStepping } from "../stepping.js";

const exercise = pageData("playout");
const { game, start } = exercise;
const renderer = await loadRenderer(game);
const narrate = narrator(games[game], renderer);
const run = new Run(exercise.endpoint, start);
let flipped = start.position.turn === "second";

function view() {
  const { position, move } = run.steps[run.shown];
  const shown = viewOf(renderer, position, move || null, run.sent);
  const mine = run.canMove ? { hint: run.hint } : { movable: null, legal: [] };
  return { ...shown, ...mine, flipped };
}

const board = new Board(byId("board"), renderer, games[game], view(), {
  onMove: (move) => void run.play(move).catch(toastError),
  onCancel: () => run.status !== "open" || run.isBusy || run.lookAt(),
});
setUpDrawing(board);
setUpTyping(
  game,
  () => (run.canMove ? run.steps[run.shown].position.fen : null),
  (move) => run.play(move),
);
const moveList = new MoveList(game, (index) => run.lookAt(index));
const enableButtons = setUpStepping(
  {
    "to-start": () => 0,
    back: () => Math.max(run.shown - 1, 0),
    forward: () => Math.min(run.shown + 1, run.steps.length - 1),
    "to-end": () => run.steps.length - 1,
  },
  (index) => run.lookAt(index),
);

function showActions() {
  const { status, turns } = run;
  const hadFocus = document.activeElement?.matches(".actions *, #board *, #typed *");
  const hasJustEnded = status !== "open" && byId("onward").hidden;
  byId("hint").hidden = byId("reveal").hidden = byId("typed").hidden = status !== "open";
  byId("undo").hidden = status === "done" || status === "shown";
  for (const id of ["undo", "again"]) {
    byId(id).setAttribute("aria-disabled", `${status === "open" && turns.length === 0}`);
  }
  byId("onward").hidden = status === "open";
  const main = byId(status === "done" ? "onward" : "again");
  for (const each of all(".actions > *")) {
    each.classList.toggle("primary", status !== "open" && each === main);
  }
  if (hasJustEnded && hadFocus) main.focus({ preventScroll: true });
}

run.draws((change) => {
  board.show(view());
  enableButtons(run.shown);
  // A reply is not listed before it has been played.
  const listed = run.isBusy ? run.steps.slice(0, run.shown + 1) : run.steps;
  moveList.show(
    listed.map(({ position }) => position),
    run.shown,
  );
  showStatus(...statusOf(run, exercise));
  if (!run.isBusy) showActions();
  narrate(run.steps[run.shown], run.steps[run.shown - 1]);
  if (change === "arrived") soundMove(run.steps[run.shown].position);
  if (change === "solved") {
    playSound("end");
    flourish(byId("board"));
    all("#siblings [aria-current]")[0]?.classList.remove("unearned");
  }
});

byId("hint").onclick = async () => {
  await run.askForHint().catch(toastError);
  if (!run.hint) return;
  const [from, to] = endsOf(run.hint);
  speak(t("From {from} to {to}.", { from, to }));
};
byId("reveal").onclick = async () => {
  if (errand && !(await confirm(t("Give up? It will count as not solved."), t("Give up")))) return;
  await run.reveal().catch(toastError);
};
byId("undo").onclick = () => run.goBackTo(run.turns.length - 1);
byId("again").onclick = () => run.goBackTo(0);
byId("flip").onclick = () => {
  flipped = !flipped;
  run.redraw();
};
if (errand) {
  byId("leave", HTMLAnchorElement).href = errand.list;
  byId("onward", HTMLAnchorElement).href = errand.next;
  document.getElementById("siblings")?.remove();
}
enablePage();
