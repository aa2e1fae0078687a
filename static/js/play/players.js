// The bar above and the bar below the board: name, rating, captured pieces and clock.
import { pieceName } from "../board/cells.js";
import { sideOf } from "../board/geometry.js";
import { isOnOneScreen, other, playerName, pointsText, ratingText } from "../describe.js";
import { byId, el, update } from "../dom.js";
import { t } from "../site.js";
import { Clock } from "./clock.js";

/** @import { Renderer } from "../board/renderers.js" */
/** @import { Side } from "../types.js" */
/** @import { Table } from "./table.js" */

// A reload takes less than this, and is not worth showing.
export const AWAY_SHOWN_AFTER_MS = 3000;

/**
 * @param {Table} table
 * @param {Renderer} renderer
 */
export function setUpPlayers(table, renderer) {
  for (const id of ["near-player", "far-player"]) {
    const side = () => (id === "near-player" ? table.nearSide : other(table.nearSide));
    const dot = el("span", { class: "side-dot", role: "img" });
    const identity = el("div", { class: "identity" });
    const points = el("span", { class: "points", title: t("Score") });
    byId(id).append(dot, identity, points, new Clock(table, side).element);
    table.draws(() => {
      const { status, turn } = table.state;
      byId(id).classList.toggle("to-move", status === "playing" && turn === side());
      dot.dataset.side = side();
      dot.setAttribute("aria-label", table.words.sides[side()]);
      points.textContent = runningScore(table, side());
      update(identity, nameLine(table, side()), capturedBy(table, side(), renderer));
    });
  }
}

/**
 * @param {Table} table
 * @param {Side} side
 */
function nameLine(table, side) {
  const { state } = table;
  const seat = state.seats[side];
  const name = playerName(state, side);
  const isAccount = Boolean(seat?.rating) && !isOnOneScreen(state);
  const change = seat?.rating_change ?? null;
  const faults = state.faults[side].length;
  const isAway = !table.ownSides.includes(side) && table.awayFor(side) > AWAY_SHOWN_AFTER_MS;
  return el(
    "div",
    { class: "name" },
    isAccount ? el("a", { href: `/players/${seat?.user_id}` }, name) : el("strong", {}, name),
    isAccount && el("small", {}, ratingText(seat)),
    change !== null && el("small", {}, change < 0 ? `−${-change}` : `+${change}`),
    seat?.guest && !isOnOneScreen(state) && el("span", { class: "tag" }, t("Guest")),
    faults > 0 && el("span", { class: "tag alert" }, t("Faults: {faults}/3", { faults })),
    isAway && !state.outcome && el("span", { class: "tag alert" }, t("Away")),
  );
}

/**
 * @param {Table} table
 * @param {Side} side
 * @param {Renderer} renderer
 */
function capturedBy(table, side, renderer) {
  const order = Object.keys(table.words.pieces);
  const taken = table.history
    .slice(0, table.shownPly + 1)
    .flatMap(({ captured }) => (captured && sideOf(captured) !== side ? [captured] : []))
    .sort((a, b) => order.indexOf(a.toLowerCase()) - order.indexOf(b.toLowerCase()));
  const images = taken.map((piece, index) =>
    el("img", {
      src: renderer.pieceUrl(piece),
      alt: pieceName(table.words, piece),
      class: piece === taken[index - 1] ? "same" : "",
    }),
  );
  const lead = materialLead(table, side, renderer);
  const ahead = lead > 0 && el("small", {}, `+${pointsText(lead)}`);
  return images.length > 0 && el("div", { class: "captured" }, ...images, ahead);
}

/**
 * In pawns.
 * @param {Table} table
 * @param {Side} side
 * @param {Renderer} renderer
 */
function materialLead({ history, shownPly, words }, side, renderer) {
  /** @param {string} piece */
  const worth = (piece) =>
    (words.values[piece.toLowerCase()] ?? 0) * (sideOf(piece) === side ? 1 : -1);
  const pieces = [...renderer.geometry.piecesIn(history[shownPly].fen).values()];
  return pieces.reduce((sum, piece) => sum + worth(piece), 0);
}

/**
 * The running score, shown from the second game between two players.
 * @param {Table} table
 * @param {Side} side
 */
function runningScore({ state }, side) {
  const fromThisGame = state.outcome && state.outcome.result !== "*" ? 1 : 0;
  if (state.points.first + state.points.second <= fromThisGame) return "";
  return pointsText(state.points[side]);
}
