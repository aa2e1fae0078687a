// The visitor's place in a tournament, and taking them to their board.
import { askUnlessGone } from "../polling.js";
import { recall, remember } from "../preferences.js";
import { me } from "../site.js";
import { Feed } from "./feed.js";
import { partOf } from "./parts.js";

/** @import { Tournament } from "../wire.js" */

/** @param {Tournament} event */
export function ownPlace(event) {
  return event.standings.find((row) => row.user_id === me?.id);
}

/** @param {Tournament} event */
export function ownBoard(event) {
  const own = ownPlace(event);
  const boards = own && partOf(event, own.section).rounds.at(-1);
  return boards?.find(({ first, second }) => first === own?.name || second === own?.name);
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
 * @param {() => void} onDeleted
 * @returns {Promise<Tournament | null>} null once it has been deleted
 */
export async function watchForNewBoard(id, isWaiting = () => true, onDeleted = () => {}) {
  const event = await askUnlessGone(`tournaments/${id}`);
  if (!event) {
    onDeleted();
    return null;
  }
  const feed = new Feed(event);
  feed.draws(() => {
    if (feed.status === "deleted") onDeleted();
    else if (isWaiting()) goToNewBoard(feed.event);
  });
  feed.follow(() => feed.event.status !== "over" && isWaiting());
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
