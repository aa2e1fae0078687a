// The visitor's place in a tournament, and taking them to their board.
import { recall, remember } from "../preferences.js";
import { me } from "../site.js";

/** @import { Tournament } from "./types.js" */

/** @param {Tournament} event */
export function ownPlace(event) {
  return event.standings.find((row) => row.user_id === me?.id);
}

/** @param {Tournament} event */
export function ownBoard(event) {
  const name = ownPlace(event)?.name;
  return event.rounds.at(-1)?.find(({ first, second }) => first === name || second === name);
}

/**
 * Once for each game, so that a player, or an organiser who plays, can come back to look.
 * @param {Tournament} event
 */
export function goToNewBoard(event) {
  const board = ownBoard(event);
  if (!board?.game_id || board.result || recall("tournament").game === visit(board.game_id)) return;
  noteVisit(board.game_id);
  location.assign(`/g/${board.game_id}`);
}

/** @param {string} gameId */
export function noteVisit(gameId) {
  remember("tournament", { game: visit(gameId) });
}

/** @param {string} gameId */
function visit(gameId) {
  return `${me?.id} ${gameId}`;
}

/**
 * @param {Tournament} event
 * @param {string} name
 */
export function hasBeenPaired(event, name) {
  return event.rounds.flat().some(({ first, second }) => first === name || second === name);
}
