import { setUpAutoplay } from "../analysis/autoplay.js";
import { setUpDraft } from "../analysis/drafts.js";
import { setUpInks } from "../analysis/drawing.js";
import { setUpEngine } from "../analysis/engine.js";
import { setUpExplorer } from "../analysis/explorer.js";
import { setUpMoveTree } from "../analysis/move-tree.js";
import { setUpNotes } from "../analysis/notes.js";
import { rulingText, viewOf } from "../analysis/positions.js";
import { setUpSaving } from "../analysis/saving.js";
import { Study } from "../analysis/study.js";
import { setUpExport } from "../archive/export.js";
import { narrator } from "../board/announcing.js";
import { Board } from "../board/board.js";
import { askWhatTheyWere } from "../board/covered.js";
import { setUpDrawing } from "../board/pointer.js";
import { loadRenderer } from "../board/renderers.js";
import { setUpUnseen } from "../board/unseen.js";
import { linkFromHere } from "../computer/from-here.js";
import { byId, draw, enablePage, field, pageData } from "../dom.js";
import { notationFor, recall, remember } from "../preferences.js";
import { games, t } from "../site.js";

const study = new Study(pageData("record"), pageData("origin"));
const { game, origin } = study;

// The header's link names no game, so it leads to the one last chosen.
const usual = recall("home").game;
if (location.pathname === "/analysis" && !location.search && usual in games && usual !== game) {
  location.replace(`/analysis?game=${usual}`);
} else if (!origin.id && !origin.record) {
  remember("home", { game });
}

const renderer = await loadRenderer(game);
const narrate = narrator(games[game], renderer);

function view() {
  const { current, sent, flipped, advice } = study;
  const [hint = null, ...fainter] = sent ? [] : advice;
  const shapes = { hint, fainter, saved: sent ? [] : current.shapes };
  return { ...viewOf(renderer, current.position, current.move, sent), flipped, ...shapes };
}

const board = new Board(byId("board"), renderer, games[game], view(), {
  onMove: (move) => study.play(move),
  onCancel() {},
});
setUpDrawing(board);
study.complete = (fen, choice) => askWhatTheyWere(board, fen, choice);
const showUnseen = setUpUnseen(byId("opening"), renderer, games[game]);

const typed = field(byId("typed", HTMLFormElement), "move");
byId("typed").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (typed.value.split("/").length >= 8) {
    location.assign(`/analysis?${new URLSearchParams({ game, fen: typed.value })}`);
  } else if (typed.value.trim() && (await study.play(typed.value, notationFor(game))))
    typed.value = "";
  else typed.select();
});

byId("flip").addEventListener("click", () => {
  study.flipped = !study.flipped;
  study.redraw("look");
});

setUpExport(game, renderer, () => ({ fen: study.current.position.fen, flipped: study.flipped }));
byId("open-export").addEventListener("click", () => {
  byId("exported", HTMLInputElement).value = JSON.stringify(study.record);
});

const dropDraft = await setUpDraft(study);
setUpMoveTree(study);
setUpNotes(study);
setUpSaving(study, dropDraft);
setUpEngine(study);
setUpExplorer(study);
setUpAutoplay(study);

study.draws(() => {
  const { position } = study.current;
  const ruling = rulingText(game, position);
  const example = games[game].examples[notationFor(game)];
  board.show(view());
  showUnseen(position.fen);
  byId("gauge").classList.toggle("flipped", study.flipped);
  draw(byId("ruling"), ruling);
  byId("ruling").hidden = !ruling;
  narrate(study.current, study.current.parent, ruling);
  typed.placeholder = t("Type a move, like {example}, or paste a FEN", { example });
  const address = new URLSearchParams({ game, fen: position.fen });
  byId("edit", HTMLAnchorElement).href = `/editor?${address}`;
  linkFromHere(game, position);
  const nextMoves = study.current.onward.slice(1, 20).map(({ move }) => move);
  address.set("moves", nextMoves.join(" "));
  document.getElementById("as-exercise")?.setAttribute("href", `/homework/new?${address}`);
  const guess = /** @type {HTMLAnchorElement | null} */ (document.getElementById("guess"));
  if (guess) guess.search = guessQuery();
});
setUpInks(study, board); // after the board has been drawn, which may put the pen down

/** Guessing begins at the move that is shown, for the side at the bottom. */
function guessQuery() {
  const { current, flipped } = study;
  const ply = current.branch || current.children.length === 0 ? 0 : current.path.length - 1;
  const source = origin.record ? `record=${origin.record}` : `id=${origin.id}`;
  return `${source}&ply=${ply}${flipped ? "&side=second" : ""}`;
}

if (document.getElementById("showing")) {
  (await import("../classroom/showing.js")).setUpShowing(study, board);
}

enablePage();
