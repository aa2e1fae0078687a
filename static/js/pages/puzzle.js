import { signInFrom } from "../api.js";
import { soundMove, spokenMove } from "../board/announcing.js";
import { Board } from "../board/board.js";
import { pieceName } from "../board/cells.js";
import { loadRenderer } from "../board/renderers.js";
import { bareView } from "../board/views.js";
import { byId, enablePage, moveFocus, pageData } from "../dom.js";
import { toastError } from "../messages.js";
import { MoveList } from "../move-list.js";
import { Attempt } from "../puzzles/attempt.js";
import { showPanels, showStatus } from "../puzzles/panels.js";
import { Wish } from "../puzzles/wish.js";
import { games, t } from "../site.js";
import { setUpStepping } from "../stepping.js";

/** @import { View } from "../board/board.js" */
/** @import { Question } from "../puzzles/attempt.js" */

const { game, daily_id: dailyId, puzzle: given } = pageData("puzzle");
const renderer = await loadRenderer(game);
const wish = new Wish(game);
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
  const hadFocus = document.activeElement?.matches(".actions *, #board *");
  const hasJustEnded = isOver && byId("next").hidden;
  byId("hint").hidden = byId("reveal").hidden = isOver;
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
}

/** @param {Attempt} attempt whose shown step has just arrived */
function announce({ steps, shown }) {
  const { move, position } = steps[shown];
  const before = renderer.geometry.piecesIn(steps[shown - 1].position.fen);
  byId("spoken").textContent = spokenMove(games[game], before, move ?? "", position);
  soundMove(position);
}

/** @param {Question} question */
function begin(question) {
  const mine = new Attempt(question, (hasArrived) => {
    if (attempt !== mine) return;
    if (hasArrived) announce(mine);
    redraw();
  });
  [attempt, isTurnedByHand] = [mine, false];
  const isDaily = question.id === dailyId;
  const kind = isDaily ? t("Puzzle of the day") : wish.themeName;
  byId("heading").textContent = kind || title;
  const fen = question.steps.at(-1)?.position.fen ?? "";
  byId("analyse", HTMLAnchorElement).href = `/analysis?${new URLSearchParams({ game, fen })}`;
  const query = wish.theme && `?theme=${wish.theme}`;
  history.replaceState(null, "", `/puzzles/${game}/${question.id}${query}`);
  wish.note(question.id);
  mine.begin();
}

async function next() {
  try {
    const question = await wish.next(attempt);
    if (question) return begin(question);
    // The board keeps its last position, and the button now leads to any puzzle.
    showStatus(t("None of these is waiting."), t("Go on with a mix of everything."));
    wish.form.theme.value = "";
  } catch (error) {
    toastError(error);
  }
}

byId("hint").addEventListener("click", async () => {
  await attempt?.askForHint().catch(toastError);
  const piece = board.view.pieces.get(attempt?.hint ?? "");
  byId("spoken").textContent = piece ? `${pieceName(games[game], piece)} ${attempt?.hint}` : "";
});
byId("reveal").addEventListener("click", () => attempt?.reveal().catch(toastError));
byId("next").addEventListener("click", next);
wish.form.addEventListener("change", next);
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

if (given) begin(given);
else await next();
redraw();
enablePage();
