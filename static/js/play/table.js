// What this browser knows of a game. Every part of the page draws itself from here.

import { other, sidesOf } from "../describe.js";
import { Model } from "../model.js";
import { preferences } from "../preferences.js";
import { games, me } from "../site.js";

/** @import { PositionView, Pulse, Side, State } from "../wire.js" */
/** @import { Trial } from "./trial.js" */

/**
 * A move that has been made here, and that the server has not yet answered.
 * @typedef {{step: number, move: string, think_ms: number, premove?: boolean, notation?: string}} Sent
 */

const MOST_LAG_MS = 2000;
const SILENCE_MS = 6500;

export class Table extends Model {
  /** @type {PositionView[]} */
  history = [];
  /** @type {number | null} the ply being looked at, or null for the present */
  cursor = null;
  /** @type {Sent | null} */
  sent = null;
  /** @type {{move: string, step: number, plies: number, notation?: string} | null} with the state it is meant for */
  premove = null;
  /** @type {string | null} a move of a slow game that is on the board, but not yet confirmed */
  proposed = null;
  /** @type {Trial | null} */
  trial = null;
  /** @type {{move: string, step: number} | null} */
  hint = null;
  /** @type {Pulse & {at: number} | null} */
  pulse = null;
  receivedAt = performance.now();
  /** When the server last confirmed the state. */
  heardAt = this.receivedAt;
  /** The step at which a move made here sounded, without waiting for the server. */
  soundedStep = -1;
  /** Whether a tournament's player is about to be taken to the standings. */
  isLeaving = false;
  /** Whether the latest state came without the move that was made here. */
  isMoveLost = false;
  isTournamentDeleted = false;
  isTurnedByHand = false;
  isComputerReady = true;
  engineTrouble = "";
  /** @type {{level: number, why: string} | null} */
  nextLevel = null;
  /** @type {number | null} */
  heldAtStep = null;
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
    else if (state.step > before.step + 1 || isRetold(before, state)) return false;
    else this.history = [...this.history.slice(0, state.plies), state.position];

    this.state = state;
    this.receivedAt = this.heardAt = performance.now();
    const isOvertaken = Boolean(state.outcome) || this.sent?.step !== state.step;
    const played = state.moves[before.plies];
    this.isMoveLost = isOvertaken && !!this.sent && !played?.startsWith(this.sent.move);
    if (isOvertaken) this.sent = null;
    if (state.outcome || state.step !== before.step) this.proposed = this.trial = null;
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

  /** Whether the server may have stopped, and the clocks with it. It speaks every five seconds. */
  get isTimeUnknown() {
    const isSilent = !this.isConnected || performance.now() - this.heardAt > SILENCE_MS;
    return isSilent && navigator.onLine;
  }

  /** As `elapsed`, but only as far as the server is known to have counted. */
  get shownElapsed() {
    if (!this.isTimeUnknown) return this.elapsed;
    return Math.min(
      this.elapsed,
      (this.state.times?.elapsed_ms ?? 0) + this.heardAt - this.receivedAt,
    );
  }

  /**
   * For how many milliseconds a player has been away: 0 if they are here, or need not be.
   * @param {Side} side
   */
  awayFor(side) {
    if (this.state.days) return 0;
    const away = this.pulse?.away_ms[side] ?? null;
    return this.pulse && away !== null ? away + performance.now() - this.pulse.at : 0;
  }
}

/**
 * Whether earlier moves now read otherwise, as when a game's end gives up its secrets.
 * @param {State} before
 * @param {State} state
 */
function isRetold(before, state) {
  return state.moves.slice(0, before.plies).some((move, ply) => move !== before.moves[ply]);
}
