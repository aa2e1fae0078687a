import { signInFrom } from "../api.js";
import { Board } from "../board/board.js";
import { pieceName } from "../board/cells.js";
import { endsOf } from "../board/geometry.js";
import { loadRenderer } from "../board/renderers.js";
import { byId, enablePage, pageData } from "../dom.js";
import { toastError } from "../messages.js";
import { Attempt } from "../puzzles/attempt.js";
import { showPanels, showStatus } from "../puzzles/panels.js";
import { Wish } from "../puzzles/wish.js";
import { games, t } from "../site.js";
import { playSound } from "../sounds.js";
import { setUpStepping } from "../stepping.js";

/** @import { View } from "../board/board.js" */
/** @import { Question, Step } from "../puzzles/attempt.js" */

const { game, daily_id: dailyId, puzzle: given } = pageData("puzzle");
const renderer = await loadRenderer(game);
const wish = new Wish(game);
const title = byId("heading").textContent;
/** @type {Attempt | null} */
let attempt = null;
let isTurnedByHand = false;

/** @returns {View} */
function view() {
  const { position, move = null } = attempt?.steps[attempt.shown] ?? {};
  const pieces = renderer.geometry.piecesIn(position?.fen ?? "");
  const sent = attempt?.sent;
  if (sent) {
    const [from, to] = endsOf(sent);
    pieces.set(to, pieces.get(from) ?? "").delete(from);
  }
  const mover = attempt?.canMove ? attempt : null;
  return {
    pieces,
    flipped: (attempt?.question.side === "second") !== isTurnedByHand,
    movable: mover?.question.side ?? null,
    legal: mover?.legal ?? [],
    showsTargets: true,
    lastMove: sent ?? move,
    premove: null,
    hint: mover?.hint?.repeat(2) ?? null,
    check: sent ? null : (position?.check ?? null),
    warned: null,
  };
}

const board = new Board(byId("board"), renderer, games[game], view(), {
  onMove: (move) => void attempt?.play(move).catch(toastError),
  onCancel: () => attempt?.about || attempt?.isBusy || attempt?.lookAt(lastStep()),
});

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
  if (attempt) showPanels(game, attempt);
}

/** @param {Step} step */
function announce({ move, position }) {
  const words = games[game];
  const [from, to] = endsOf(move ?? "");
  const piece = pieceName(words, renderer.geometry.piecesIn(position.fen).get(to) ?? "");
  const spoken = t("{piece} from {from} to {to}", { piece, from, to });
  byId("spoken").textContent = position.check ? `${spoken}, ${words.check}` : spoken;
  playSound(position.check ? "check" : position.captured ? "capture" : "move");
}

/** @param {Question} question */
function begin(question) {
  const mine = new Attempt(question, (arrived) => {
    if (attempt !== mine) return;
    if (arrived) announce(arrived);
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
  byId("spoken").textContent = attempt?.hint ?? "";
});
byId("reveal").addEventListener("click", () => attempt?.reveal().catch(toastError));
byId("next").addEventListener("click", next);
wish.form.addEventListener("change", next);
byId("moves").addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement) attempt?.lookAt(Number(target.value));
});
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
