// Asking for an opponent on the terms of the game at hand.
import { api } from "../api.js";

/** @import { State } from "../wire.js" */

/**
 * The game's clock as a new game asks for it, with one time for both sides.
 * @param {State} state
 */
export function clockOf({ clock }) {
  return clock && { ...clock, initial: clock.initial.first };
}

/**
 * @param {State} state
 * @param {string} [room] in which the visitor is waiting already
 * @returns {Promise<State>} a game that has begun, or a room to wait in
 */
export function seekLike(state, room) {
  const { game, days, rated } = state;
  return api("pairing", { game, clock: clockOf(state), days, rated, room });
}
