// What the review page knows and is showing. Every part of the page redraws from it.

import { api } from "../api.js";
import { sidesOf } from "../describe.js";
import { Model } from "../model.js";
import { games, me } from "../site.js";

/** @import { Position, Side, State } from "../types.js" */

/** @typedef {"inaccuracy" | "mistake" | "blunder"} Label */
/** @typedef {{kind: string, moves: number, piece: string, price: string | null}} Why */

/**
 * @typedef {object} Grade
 * @property {Label | null} label
 * @property {string} best
 * @property {Side} side
 * @property {Record<string, string>} [best_written]
 * @property {Why | null} [why]
 */

/**
 * @typedef {object} Report
 * @property {Grade[]} moves
 * @property {number[]} chances the first player's, at the start and after each move
 * @property {Record<Side, number | null>} accuracy
 */

/**
 * A move of the game, or of a line that explains one.
 * @typedef {object} Step
 * @property {number} ply which move of the game it is or explains, from 1; 0 is the start
 * @property {string | null} move
 * @property {Position} position
 * @property {Step} [previous]
 * @property {Step} [next]
 */

/** @typedef {{better: Step[], answer: Step[], legal: string[]}} Lines */

export class Review extends Model {
  /** @type {Report | null} */
  report = null;
  /** @type {Map<number, Lines>} those fetched so far, by their fault's ply */
  lines = new Map();
  /** @type {Partial<import("../board/board.js").View> | null} the board, while trying again */
  exercise = null;

  /** @param {State & {history: Position[]}} game */
  constructor(game) {
    super();
    this.game = game;
    this.words = games[game.game];
    this.ownSides = sidesOf(game, me?.id);
    this.flipped = this.ownSides[0] === "second";
    /** @type {Step[]} */
    this.steps = game.history.map((position, ply) => {
      return { ply, move: game.moves[ply - 1] ?? null, position };
    });
    link(this.steps);
    this.current = this.steps[0];
  }

  /**
   * Going anywhere ends trying again.
   * @param {Step} step
   */
  go(step) {
    this.current = step;
    this.exercise = null;
    this.redraw();
  }

  /**
   * @param {number} ply
   * @returns {Grade | undefined}
   */
  gradeOf(ply) {
    return this.report?.moves[ply - 1];
  }

  /** @returns {(Grade & {ply: number, label: Label})[]} */
  get faults() {
    return (this.report?.moves ?? []).flatMap((grade, index) =>
      grade.label ? [{ ...grade, label: grade.label, ply: index + 1 }] : [],
    );
  }

  /** @param {number} ply a fault's */
  pathOf(ply) {
    return `games/${this.game.id}/review/${ply - 1}`;
  }

  /** @param {number} ply a fault's */
  async linesOf(ply) {
    const known = this.lines.get(ply);
    if (known) return known;
    const { better, played, legal } = await api(this.pathOf(ply));
    const lines = this.lines.get(ply) ?? {
      better: branch(this.steps[ply - 1], better, ply),
      answer: branch(this.steps[ply], played.slice(1), ply),
      legal,
    };
    this.lines.set(ply, lines);
    return lines;
  }
}

/**
 * @param {Step} from
 * @param {{move: string, position: Position}[]} moves
 * @param {number} ply
 * @returns {Step[]}
 */
function branch(from, moves, ply) {
  return link(moves.map((move) => ({ ...move, ply, previous: from })));
}

/** @param {Step[]} steps */
function link(steps) {
  steps.slice(1).forEach((step, index) => {
    step.previous = steps[index];
    steps[index].next = step;
  });
  return steps;
}
