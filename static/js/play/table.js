// What this browser knows of a game. Every part of the page draws itself from here.

import { other, sidesOf } from "../describe.js";
import { Model } from "../model.js";
import { preferences } from "../preferences.js";
import { games, me } from "../site.js";

/** @import { Position, Pulse, Side, State } from "../types.js" */

/**
 * A move that has been made here, and that the server has not yet answered.
 * @typedef {{step: number, move: string, think_ms: number, premove?: boolean, notation?: string}} Sent
 */

const MOST_LAG_MS = 2000;

export class Table extends Model {
  /** @type {Position[]} */
  history = [];
  /** @type {number | null} the ply being looked at, or null for the present */
  cursor = null;
  /** @type {Sent | null} */
  sent = null;
  /** @type {{move: string, step: number, plies: number} | null} with the state it is meant for */
  premove = null;
  /** @type {{move: string, step: number} | null} */
  hint = null;
  /** @type {Pulse & {at: number} | null} */
  pulse = null;
  receivedAt = performance.now();
  /** The step at which a move made here sounded, without waiting for the server. */
  soundedStep = -1;
  /** Whether a tournament's player is about to be taken to the standings. */
  isLeaving = false;
  isTurnedByHand = false;
  isComputerReady = true;
  isConnected = true;
  /** @type {((before: State) => void)[]} */
  #listeners = [];

  /** @param {State} state with its history */
  constructor(state) {
    super();
    this.state = state;
    this.history = state.history ?? [];
    this.words = games[state.game];
  }

  /** @param {(before: State) => void} listener called for each newer state */
  onState(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Take in a state. Returns false if one was missed, so that the history must be fetched again.
   * @param {State} state
   * @param {boolean} isAnswer to `watch`, which has fresh clocks even if nothing has changed
   */
  accept(state, isAnswer = false) {
    const before = this.state;
    if (state.version < before.version) return true;
    if (state.version === before.version && !isAnswer) return true;
    if (state.history) this.history = state.history;
    else if (state.step > before.step + 1) return false;
    else this.history = [...this.history.slice(0, state.plies), state.position];

    this.state = state;
    this.receivedAt = performance.now();
    if (state.outcome || this.sent?.step !== state.step) this.sent = null;
    const isOwnTurn = state.step !== before.step && this.ownSides.includes(state.turn);
    if (isOwnTurn || (this.cursor ?? 0) >= state.plies) this.cursor = null;
    if (state.version > before.version) for (const listen of this.#listeners) listen(before);
    this.redraw();
    return true;
  }

  /** @param {number} ply */
  lookAt(ply) {
    this.cursor = ply >= this.state.plies ? null : Math.max(ply, 0);
    this.redraw();
  }

  get shownPly() {
    return this.cursor ?? this.state.plies;
  }

  get ownSides() {
    return sidesOf(this.state, me?.id);
  }

  /** The visitor's side, if they play exactly one. */
  get ownSide() {
    return this.ownSides.length === 1 ? this.ownSides[0] : null;
  }

  get opponent() {
    return this.ownSide && this.state.seats[other(this.ownSide)];
  }

  get isOwnTurn() {
    return this.state.status === "playing" && this.ownSides.includes(this.state.turn);
  }

  /** @returns {Side} the side at the bottom of the board */
  get nearSide() {
    const turnsWithMove = this.ownSides.length === 2 && preferences.turnBoard;
    const usual = turnsWithMove ? this.state.turn : (this.ownSides[0] ?? "first");
    return this.isTurnedByHand ? other(usual) : usual;
  }

  /** Milliseconds of this turn so far. It counts on from the server's figure, so a reload gains nothing. */
  get elapsed() {
    const { times } = this.state;
    if (!times?.running) return 0;
    const sinceTurnBegan = times.elapsed_ms + performance.now() - this.receivedAt;
    // A move on its way stops the clock, but only for as long as the server could refund.
    return this.sent ? Math.max(this.sent.think_ms, sinceTurnBegan - MOST_LAG_MS) : sinceTurnBegan;
  }

  /**
   * For how many milliseconds a player has been away: 0 if they are here.
   * @param {Side} side
   */
  awayFor(side) {
    const away = this.pulse?.away_ms[side] ?? null;
    return this.pulse && away !== null ? away + performance.now() - this.pulse.at : 0;
  }
}
