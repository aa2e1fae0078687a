import { EditorBoard, placementOf } from "../analysis/editor-board.js";
import { setUpPalette } from "../analysis/palette.js";
import { rulingText } from "../analysis/positions.js";
import { setUpUnseenEditor } from "../analysis/unseen-editor.js";
import { api } from "../api.js";
import { loadRenderer } from "../board/renderers.js";
import { bareView } from "../board/views.js";
import { PLAY_AT_ONCE } from "../computer/from-here.js";
import { all, byId, draw, enablePage, field, html, pageData } from "../dom.js";
import { openNewGame } from "../lobby/new-game.js";
import { games, t } from "../site.js";

/** @import { Side } from "../wire.js" */
/** @import { Pieces } from "../board/geometry.js" */

const { game, start_fen: startFen, fen: askedFen } = pageData("start-of-editing");
const renderer = await loadRenderer(game);
const { geometry } = renderer;
const form = byId("setup", HTMLFormElement);
const fenField = byId("fen", HTMLInputElement);
const rights = /** @type {HTMLInputElement[]} */ (all('[name="right"]', form));
const handOvers = all("[data-mode]", form);

const firstView = bareView(geometry, { fen: startFen });
const ignore = { onMove() {}, onCancel() {} };
const board = new EditorBoard(byId("board"), renderer, games[game], firstView, ignore);
const unseen = setUpUnseenEditor(board, games[game], startFen);
/** @type {{fen: string, turn: Side}} */
let position = { fen: startFen, turn: "first" };
let newest = 0;

/** @param {Pieces} pieces */
function arrange(pieces) {
  board.show({ ...board.view, pieces, check: null, warned: null });
  const claimed = rights.filter(({ checked }) => checked).map(({ value }) => value);
  const [turn, passed] = ["turn", "passed"].map((name) => field(form, name).value);
  const third = claimed.join("") || unseen.countsFor(pieces) || "-";
  examine(`${placementOf(geometry, pieces)} ${turn} ${third} ${passed || "-"}`);
}

/**
 * Have the server judge a position, and show what it says.
 * @param {string} fen
 * @param {boolean} typed
 */
async function examine(fen, typed = false) {
  const own = ++newest;
  allow(false, false);
  try {
    const reply = await api("analysis/position", { game, fen, typed });
    if (own === newest) show(reply, typed);
  } catch (error) {
    if (own === newest) say(/** @type {Error} */ (error).message, "bad");
  }
}

/**
 * @param {any} reply
 * @param {boolean} typed
 */
function show({ fen, problem, outcome, check = null, rights: possible, passed = [] }, typed) {
  const [, turn, claimed, square] = fen.split(" ");
  position = { fen, turn: turn === "w" ? "first" : "second" };
  const warned = problem?.square ?? null;
  board.show({ ...board.view, pieces: geometry.piecesIn(fen), check, warned });
  unseen.show(fen, typed);
  field(form, "turn").value = turn;
  for (const right of rights) {
    // A right that the pieces rule out stays ticked, and comes back with them.
    if (typed) right.checked = wingsIn(claimed, fen).includes(right.value);
    right.disabled = !problem && !possible.includes(right.value);
  }
  const squares = passed.map((/** @type {string} */ each) => html`<option>${each}</option>`);
  draw(field(form, "passed"), html`<option value="-">${t("None")}</option>`, squares);
  field(form, "passed").value = passed.includes(square) ? square : "-";
  byId("passing").hidden = passed.length === 0;
  if (!typed || document.activeElement !== fenField) fenField.value = fen;
  history.replaceState(null, "", `?${new URLSearchParams({ game, fen })}`);
  document.getElementById("as-exercise")?.setAttribute("href", `/homework/new${location.search}`);

  if (problem) say(problem.message, "bad");
  else if (outcome) say(rulingText(game, { ...position, outcome }), "urgent");
  else say(t("This position can be played."), "good");
  allow(!problem, !problem && !outcome);
}

/**
 * Rights to castle as the boxes name them, since X-FEN names an inner rook by its file.
 * @param {string} claimed
 * @param {string} fen
 */
function wingsIn(claimed, fen) {
  const pieces = [...geometry.piecesIn(fen)];
  return claimed.replace(/[a-h]/gi, (file) => {
    const [king, queen] = file < "a" ? "KQ" : "kq";
    const square = pieces.find(([, piece]) => piece === king)?.[0] ?? "";
    return file.toLowerCase() > square[0] ? king : queen;
  });
}

/**
 * @param {string} text
 * @param {string} tone
 */
function say(text, tone) {
  draw(byId("verdict"), text);
  byId("verdict").className = `status ${tone}`;
}

/**
 * @param {boolean} canAnalyse
 * @param {boolean} canPlay
 */
function allow(canAnalyse, canPlay) {
  byId("analyse").toggleAttribute("disabled", !canAnalyse);
  for (const button of handOvers) button.toggleAttribute("disabled", !canPlay);
}

setUpPalette(board, games[game]);
board.onChange = arrange;
form.addEventListener("change", () => arrange(board.view.pieces));
form.addEventListener("submit", (event) => event.preventDefault());
fenField.addEventListener("input", () => examine(fenField.value, true));
byId("reset").addEventListener("click", () => examine(startFen, true));
byId("clear").addEventListener("click", () => {
  // Every position needs its kings or generals, so they stay.
  arrange(new Map([...firstView.pieces].filter(([, piece]) => piece.toLowerCase() === "k")));
});
byId("flip").addEventListener("click", () => {
  board.show({ ...board.view, flipped: !board.view.flipped });
});
byId("analyse").addEventListener("click", () => {
  location.assign(`/analysis?${new URLSearchParams({ game, fen: position.fen })}`);
});
for (const button of handOvers) {
  button.addEventListener("click", () => {
    openNewGame(game, `${button.dataset.mode}`, `${button.textContent}`, position);
  });
}
addEventListener("preferences", () => board.show(board.view));

field(form, "turn").value = "w";
fenField.value = askedFen;
const playsAtOnce = location.hash === PLAY_AT_ONCE;
await examine(askedFen, true);
enablePage();
if (playsAtOnce) all('[data-mode="computer"]', form)[0]?.click();
