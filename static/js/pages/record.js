import { setUpExport } from "../archive/export.js";
import { comment, drawLine } from "../archive/tree.js";
import { Board } from "../board/board.js";
import { loadRenderer } from "../board/renderers.js";
import { byId, enablePage, pageData } from "../dom.js";
import { confirm } from "../messages.js";
import { notationFor } from "../preferences.js";
import { games, t } from "../site.js";
import { scrollToMove, setUpStepping, showOpening } from "../stepping.js";

/** @import { Step } from "../archive/tree.js" */

const record = pageData("record");
const renderer = await loadRenderer(record.game);
/** @type {Step} */
const start = { move: "", position: record.start };
let current = start;
let flipped = false;

function view() {
  const { fen, check } = current.position;
  const still = { movable: null, legal: [], showsTargets: false, premove: null, hint: null };
  const pieces = renderer.geometry.piecesIn(fen);
  return { ...still, pieces, flipped, lastMove: current.move, check, warned: null };
}

/**
 * The steps from this one to the start or to the end of its line.
 * @param {"previous" | "next"} way
 */
function walk(way) {
  const steps = [];
  for (let step = /** @type {Step | undefined} */ (current); step; step = step[way])
    steps.push(step);
  return steps;
}

const ignore = { onMove() {}, onCancel() {} };
const board = new Board(byId("board"), renderer, games[record.game], view(), ignore);
const enableButtons = setUpStepping(
  {
    "to-start": () => start,
    back: () => current.previous ?? current,
    forward: () => current.next ?? current,
    "to-end": () => walk("next").at(-1) ?? current,
  },
  go,
);

/** @param {Step} step */
function go(step) {
  current.button?.removeAttribute("aria-current");
  current = step;
  current.button?.setAttribute("aria-current", "true");
  board.show(view());
  enableButtons(current);
  showOpening(
    walk("previous")
      .reverse()
      .map(({ position }) => position),
  );
  scrollToMove(current.button);
}

/** @type {((notation: string) => void)[]} */
const labellers = [];
byId("tree").append(...comment(record.comment), ...drawLine(record.plies, start, go, labellers));

function redraw() {
  for (const label of labellers) label(notationFor(record.game));
  go(current);
}
redraw();
addEventListener("preferences", redraw);

byId("flip").addEventListener("click", () => {
  flipped = !flipped;
  const [near, far] = [byId("near-player"), byId("far-player")];
  [near.id, far.id] = [far.id, near.id];
  board.show(view());
});

setUpExport(record.game, renderer, () => ({ fen: current.position.fen, flipped }));

byId("delete").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await confirm(t("Delete this record?"), t("Delete")))
    byId("delete", HTMLFormElement).submit();
});

enablePage();
