// The bar above and the bar below the board: name, rating, captured pieces and clock.
import { pieceName } from "../board/cells.js";
import { isCovered, unseenIn } from "../board/covered.js";
import { sideOf } from "../board/geometry.js";
import {
  guestTag,
  isOnOneScreen,
  other,
  personLink,
  playerName,
  pointsText,
  ratingText,
} from "../describe.js";
import { byId, draw, html } from "../dom.js";
import { t } from "../site.js";
import { Clock } from "./clock.js";

/** @import { Side } from "../wire.js" */
/** @import { Renderer } from "../board/renderers.js" */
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
    const clock = new Clock(table, side).element;
    table.draws(() => {
      const { status, turn } = table.state;
      byId(id).classList.toggle("to-move", status === "playing" && turn === side());
      draw(
        byId(id),
        html`<span class="side-dot" role="img" data-side=${side()}
          aria-label=${table.words.sides[side()]}></span>
          <div class="identity">${nameLine(table, side())}${capturedBy(table, side(), renderer)}</div>
          <span class="points" title=${t("Score")}>${runningScore(table, side())}</span>
          ${clock}`,
      );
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
  const isPerson = Boolean(seat?.user_id) && !seat?.deleted && !isOnOneScreen(state);
  const change = seat?.rating_change ?? null;
  const fouls = state.faults[side].length;
  const isAway = !table.ownSides.includes(side) && table.awayFor(side) > AWAY_SHOWN_AFTER_MS;
  return html`<div class="name">
    ${isPerson ? personLink(name, seat?.user_id ?? null) : html`<strong>${name}</strong>`}
    ${isPerson && seat?.rating ? html`<small>${ratingText(seat)}</small>` : null}
    ${change !== null ? html`<small>${change < 0 ? `−${-change}` : `+${change}`}</small>` : null}
    ${seat?.guest && !seat.deleted && !isOnOneScreen(state) ? guestTag() : null}
    ${fouls > 0 ? html`<span class="tag alert">${t("Fouls: {fouls}/3", { fouls })}</span>` : null}
    ${isAway && !state.outcome ? html`<span class="tag alert">${t("Away")}</span>` : null}
  </div>`;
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
  const images = taken.map(
    (piece, index) =>
      html`<img src=${renderer.pieceUrl(piece)} alt=${pieceName(table.words, piece)}
        class=${piece === taken[index - 1] ? "same" : ""}>`,
  );
  const lead = materialLead(table, side, renderer);
  const ahead = lead > 0 ? html`<small>+${pointsText(lead)}</small>` : null;
  return images.length > 0 ? html`<div class="captured">${images}${ahead}</div>` : null;
}

/**
 * In pawns.
 * @param {Table} table
 * @param {Side} side
 * @param {Renderer} renderer
 */
function materialLead({ history, shownPly, words }, side, renderer) {
  const { fen } = history[shownPly];
  /**
   * A covered piece is worth the mean of those that it may be.
   * @param {string} piece
   * @returns {number}
   */
  function worth(piece) {
    if (!isCovered(piece)) return words.values[piece.toLowerCase()] ?? 0;
    const unseen = [...unseenIn(fen, sideOf(piece))].flatMap(([each, count]) =>
      Array(count).fill(each),
    );
    return unseen.reduce((sum, each) => sum + worth(each), 0) / unseen.length;
  }
  const pieces = [...renderer.geometry.piecesIn(fen).values()];
  const lead = pieces.reduce(
    (sum, each) => sum + worth(each) * (sideOf(each) === side ? 1 : -1),
    0,
  );
  return Math.round(2 * lead) / 2;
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
