// A tournament game names its event, and afterwards takes its players back to it.

import { byId, draw, html, icon } from "../dom.js";
import { t } from "../site.js";
import { noteVisit, watchForNewBoard } from "../tournament/own-board.js";
import { leaveAfterGame } from "./leaving.js";

/** @import { Tournament } from "../wire.js" */
/** @import { Table } from "./table.js" */

const LAST_LOOK_MS = 7000;

/** @param {Table} table */
export async function setUpTournament(table) {
  const { id, tournament_id } = table.state;
  if (!tournament_id) return;
  if (tournament_id.startsWith("arena-")) {
    return (await import("../arena/at-board.js")).setUpArenaGame(table);
  }
  if (table.ownSide && !table.state.outcome) noteVisit(id);
  leaveAfterGame(table, `/t/${tournament_id}`, LAST_LOOK_MS);

  const hasPlayed = () => Boolean(table.ownSide && table.state.outcome);
  const event = await watchForNewBoard(tournament_id, hasPlayed, () => {
    Object.assign(table, { isTournamentDeleted: true, isLeaving: false }).redraw();
    byId("tournament").hidden = true;
  });
  if (event) showEvent(event, id);
}

/**
 * @param {Tournament} event
 * @param {string} gameId
 */
function showEvent(event, gameId) {
  const round = event.rounds.findIndex((boards) => boards.some((each) => each.game_id === gameId));
  const board = event.rounds[round]?.find((each) => each.game_id === gameId)?.board;
  const place = board && t("Round {round}, board {board}", { round: round + 1, board });
  const link = html`<a href="/t/${event.id}">${event.name}</a>`;
  draw(byId("tournament"), icon("medal"), html`<span>${link}<br>${place || ""}</span>`);
  byId("tournament").hidden = false;
}
