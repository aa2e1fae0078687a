// A tournament game names its event, and afterwards takes its players back to it.
import { byId, el, icon, update } from "../dom.js";
import { t } from "../site.js";
import { noteVisit, watchForNewBoard } from "../tournament/own-board.js";

/** @import { Tournament } from "../tournament/types.js" */
/** @import { Table } from "./table.js" */

const LAST_LOOK_MS = 7000;

/** @param {Table} table */
export async function setUpTournament(table) {
  const { id, tournament_id } = table.state;
  if (!tournament_id) return;
  if (table.ownSide && !table.state.outcome) noteVisit(id);
  table.onState((before) => {
    if (table.ownSide && table.state.outcome && !before.outcome) leaveSoon(table);
  });

  const hasPlayed = () => Boolean(table.ownSide && table.state.outcome);
  const event = await watchForNewBoard(tournament_id, hasPlayed);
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
  const link = el("a", { href: `/t/${event.id}` }, event.name);
  update(byId("tournament"), icon("medal"), el("span", {}, link, el("br"), place || ""));
  byId("tournament").hidden = false;
}

/** @param {Table} table */
function leaveSoon(table) {
  table.isLeaving = true;
  setTimeout(() => {
    const isBusy = table.cursor !== null || document.querySelector("dialog[open], #say :focus");
    if (table.isLeaving && !isBusy) location.assign(`/t/${table.state.tournament_id}`);
    table.isLeaving = false;
    table.redraw();
  }, LAST_LOOK_MS);
}
