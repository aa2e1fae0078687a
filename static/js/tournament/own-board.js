// The visitor's place in a tournament, and taking them to their board.
import { api } from "../api.js";
import { recall, remember } from "../preferences.js";
import { me } from "../site.js";
import { Feed } from "./feed.js";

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

/**
 * Someone who stays to look at their game must not miss the next round.
 * @param {string} id a tournament's
 * @param {() => boolean} isWaiting
 * @returns {Promise<Tournament | null>} null once it has been deleted
 */
export async function watchForNewBoard(id, isWaiting = () => true) {
  const event = await api(`tournaments/${id}`).catch(() => null);
  if (!event) return null;
  const feed = new Feed(event);
  feed.draws(() => isWaiting() && goToNewBoard(feed.event));
  feed.follow(isWaiting);
  return event;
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
