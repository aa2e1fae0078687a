// What the analysis board holds. Every part of the page draws itself from this.

import { api } from "../api.js";
import { soundMove } from "../board/announcing.js";
import { PASS } from "../board/geometry.js";
import { toastError } from "../messages.js";
import { Model } from "../model.js";
import { Step } from "./tree.js";

/** @import { ShownRecord } from "../wire.js" */
/** @import { Ply } from "./tree.js" */

/**
 * Where the board was opened from: a game, a saved record, or neither.
 * @typedef {object} Origin
 * @property {string | null} id
 * @property {number | null} record
 * @property {boolean} is_shared the record is somebody else's
 * @property {string} digest changes when the game or the record does
 * @property {number | null} ply to show first
 * @property {boolean} flipped
 */

/** @typedef {"step" | "look"} Change only the step shown, or only how it looks */

/** @extends {Model<Change>} */
export class Study extends Model {
  /** @type {string | null} a move that the server has yet to judge */
  sent = null;
  /** @type {string[]} the engine's moves, best first */
  advice = [];
  /** @type {(fen: string, choice: string) => Promise<string | null>} adds what came of a move */
  complete = async (_, choice) => choice;

  /**
   * @param {ShownRecord} source
   * @param {Origin} origin
   */
  constructor(source, origin) {
    super();
    this.game = source.game;
    this.source = source;
    this.origin = origin;
    this.flipped = origin.flipped;
    this.root = this.current = treeOf(source);
  }

  /** @param {ShownRecord} shown */
  replaceTree(shown) {
    this.root = this.current = treeOf(shown);
  }

  /** The work so far, as the server takes it. */
  get record() {
    const { game, result, tags } = this.source;
    const { position, wholeComment: comment, children } = this.root;
    const plies = children[0]?.toPlies() ?? [];
    return { game, start_fen: position.fen, plies, result, tags, comment };
  }

  /** @param {Step} step */
  go(step) {
    this.current = step;
    this.sent = null;
    this.redraw("step");
  }

  /**
   * @param {string} choice
   * @param {string} [notation] that it was typed in
   * @returns {Promise<boolean>} whether it was legal
   */
  async play(choice, notation) {
    const from = this.current;
    const { fen, legal } = from.position;
    const move = legal.includes(choice) ? await this.complete(fen, choice) : choice;
    if (!move) return false;
    let step = notation ? undefined : from.after(move);
    if (!step) {
      this.sent = move;
      this.redraw("look");
      try {
        const ply = await api("analysis/move", { game: this.game, ...from.place, move, notation });
        step = from.after(ply.move) ?? new Step(ply, from);
      } catch (error) {
        toastError(error);
      }
      this.sent = null;
    }
    if (step && this.current === from) {
      soundMove(step.position);
      this.current = step;
    }
    this.redraw();
    // The giver of odds of moves has no choice.
    if (step === this.current && step.position.legal.includes(PASS)) await this.play(PASS);
    return Boolean(step);
  }
}

/** @param {ShownRecord} shown */
export function treeOf({ start, comment, plies }) {
  const root = new Step({ move: "", position: start, comment });
  root.grow(plies);
  return root;
}
