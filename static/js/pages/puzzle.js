import { signInFrom } from "../api.js";
import { narrator, soundMove } from "../board/announcing.js";
import { Board } from "../board/board.js";
import { pieceName } from "../board/cells.js";
import { setUpDrawing } from "../board/pointer.js";
import { loadRenderer } from "../board/renderers.js";
import { bareView } from "../board/views.js";
import { byId, enablePage, moveFocus, pageData } from "../dom.js";
import { flourish } from "../flourish.js";
import { errand } from "../homework/errand.js";
import { confirm, speak, toastError } from "../messages.js";
import { MoveList } from "../move-list.js";
import { recall, remember } from "../preferences.js";
import { Attempt } from "../puzzles/attempt.js";
import { Choice } from "../puzzles/choice.js";
import { showPanels, showStatus } from "../puzzles/panels.js";
import { setUpTyping } from "../puzzles/typing.js";
import { games, me, t } from "../site.js";
import { setUpStepping } from "../stepping.js";

/** @import { Question } from "../wire.js" */
/** @import { View } from "../board/board.js" */

const { game, daily_id: dailyId, puzzle: given } = pageData("puzzle");
const renderer = await loadRenderer(game);
const narrate = narrator(games[game], renderer);
const choice = new Choice(game);
const title = byId("heading").textContent;
/** @type {Attempt | null} */
let attempt = null;
let isTurnedByHand = false;

/** @returns {View} */
function view() {
  const { position = { fen: "" }, move } = attempt?.steps[attempt.shown] ?? {};
  const mover = attempt?.canMove ? attempt : null;
  return {
    ...bareView(renderer.geometry, position, move, attempt?.sent),
    flipped: (attempt?.question.side === "second") !== isTurnedByHand,
    movable: mover?.question.side ?? null,
    legal: mover?.legal ?? [],
    hint: mover?.hint?.repeat(2) ?? null,
  };
}

const board = new Board(byId("board"), renderer, games[game], view(), {
  onMove: (move) => void attempt?.play(move).catch(toastError),
  onCancel: () => attempt?.about || attempt?.isBusy || attempt?.lookAt(lastStep()),
});
setUpDrawing(board);

setUpTyping(
  game,
  () => (attempt?.canMove ? attempt.steps[attempt.shown].position.fen : null),
  (move) => attempt?.play(move),
);

const moveList = new MoveList(game, (index) => attempt?.lookAt(index));
const lastStep = () => (attempt?.steps.length ?? 1) - 1;
const enableButtons = setUpStepping(
  {
    "to-start": () => 0,
    back: () => Math.max((attempt?.shown ?? 0) - 1, 0),
    forward: () => Math.min((attempt?.shown ?? 0) + 1, lastStep()),
    "to-end": lastStep,
  },
  (index) => attempt?.lookAt(index),
);

function redraw() {
  board.show(view());
  enableButtons(attempt?.shown ?? 0);
  const isOver = !attempt || Boolean(attempt.about);
  const hadFocus = document.activeElement?.matches(".actions *, #board *, #typed *");
  const hasJustEnded = isOver && byId("next").hidden;
  byId("hint").hidden = byId("reveal").hidden = byId("typed").hidden = isOver;
  byId("next").hidden = !isOver;
  byId("analyse").hidden = !attempt?.about;
  if (hasJustEnded && hadFocus) byId("next").focus({ preventScroll: true });
  if (!isOver && document.activeElement === byId("next")) moveFocus(byId("board"));
  if (!attempt) return;
  showPanels(game, attempt);
  const { steps, shown, isBusy } = attempt;
  // A reply is not listed before it has been played.
  const listed = (isBusy ? steps.slice(0, shown + 1) : steps).map(({ position }) => position);
  moveList.show(listed, shown);
  narrate(steps[shown], steps[shown - 1]);
}

/**
 * A star for each puzzle solved today in this browser.
 * @param {Question} [solved] one more
 */
function showStars(solved) {
  const [key, today] = [`stars ${me?.id}`, new Date().toDateString()];
  const ids = new Set(recall(key)[today]);
  if (solved) remember(key, { [today]: [...ids.add(solved.id)] });
  byId("stars").textContent = `${ids.size || ""}`;
}

/** @param {Question} question */
function begin(question) {
  let isCelebrated = false;
  const mine = new Attempt(question, (hasArrived) => {
    if (attempt !== mine) return;
    if (hasArrived) soundMove(mine.steps[mine.shown].position);
    if (mine.stage === "solved" && !isCelebrated) {
      isCelebrated = true;
      flourish(byId("board"));
      showStars(question);
    }
    redraw();
  });
  [attempt, isTurnedByHand] = [mine, false];
  const isDaily = question.id === dailyId;
  const kind = isDaily ? t("Puzzle of the day") : choice.themeName;
  byId("heading").textContent = errand ? t("Homework") : kind || title;
  const fen = question.steps.at(-1)?.position.fen ?? "";
  byId("analyse", HTMLAnchorElement).href = `/analysis?${new URLSearchParams({ game, fen })}`;
  const query = errand ? location.search : choice.theme && `?theme=${choice.theme}`;
  history.replaceState(null, "", `/puzzles/${game}/${question.id}${query}`);
  choice.note(question.id);
  mine.begin();
}

async function next() {
  if (errand) return location.assign(errand.next);
  try {
    const question = await choice.next(attempt);
    if (question) return begin(question);
    // The board keeps its last position, and the button now leads to any puzzle.
    showStatus(t("None of these is waiting."), t("Go on with a mix of everything."));
    choice.form.theme.value = "";
  } catch (error) {
    toastError(error);
  }
}

byId("hint").addEventListener("click", async () => {
  await attempt?.askForHint().catch(toastError);
  const piece = board.view.pieces.get(attempt?.hint ?? "");
  if (piece) speak(`${pieceName(games[game], piece)} ${attempt?.hint}`);
});
byId("reveal").addEventListener("click", async () => {
  if (errand && !(await confirm(t("Give up? It will count as not solved."), t("Give up")))) return;
  await attempt?.reveal().catch(toastError);
});
byId("next").addEventListener("click", next);
choice.form.addEventListener("change", next);
byId("flip").addEventListener("click", () => {
  isTurnedByHand = !isTurnedByHand;
  redraw();
});
document.getElementById("join")?.addEventListener("submit", (event) => {
  event.preventDefault();
  // A puzzle that has been tried must not come back as a rated one.
  const isUntried = attempt?.stage === "begun" && attempt.isClean;
  const path = isUntried ? location.pathname : `/puzzles/${game}`;
  const signedIn = signInFrom(byId("join", HTMLFormElement));
  signedIn.then(() => location.replace(path + location.search), toastError);
});
addEventListener("preferences", redraw);
if (errand) {
  byId("leave", HTMLAnchorElement).href = errand.list;
  choice.form.hidden = true;
}

showStars();
if (given) begin(given);
else await next();
redraw();
enablePage();
