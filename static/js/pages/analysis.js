import { setUpDraft } from "../analysis/drafts.js";
import { setUpEngine } from "../analysis/engine.js";
import { moveText, setUpMoveTree } from "../analysis/move-tree.js";
import { setUpNotes } from "../analysis/notes.js";
import { rulingText, viewOf } from "../analysis/positions.js";
import { setUpSaving } from "../analysis/saving.js";
import { Study } from "../analysis/study.js";
import { setUpExport } from "../archive/export.js";
import { Board } from "../board/board.js";
import { loadRenderer } from "../board/renderers.js";
import { byId, enablePage, field, pageData, update } from "../dom.js";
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

function view() {
  const { current, sent, flipped, advice } = study;
  const [hint = null, ...fainter] = sent ? [] : advice;
  return { ...viewOf(renderer, current.position, current.move, sent), flipped, hint, fainter };
}

const board = new Board(byId("board"), renderer, games[game], view(), {
  onMove: (move) => study.play(move),
  onCancel() {},
});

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

await setUpDraft(study);
setUpMoveTree(study);
setUpNotes(study);
setUpSaving(study);
setUpEngine(study);

study.draws(() => {
  const { position } = study.current;
  const ruling = rulingText(game, position);
  const example = games[game].examples[notationFor(game)];
  board.show(view());
  byId("gauge").classList.toggle("flipped", study.flipped);
  update(byId("ruling"), ruling);
  byId("ruling").hidden = !ruling;
  update(byId("spoken"), `${moveText(game, study.current)} ${ruling}`);
  typed.placeholder = t("Type a move, like {example}, or paste a FEN", { example });
  const address = new URLSearchParams({ game, fen: position.fen });
  byId("edit", HTMLAnchorElement).href = `/editor?${address}`;
});

enablePage();
