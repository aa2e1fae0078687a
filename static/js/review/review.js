// What the review page knows and is showing. Every part of the page redraws from it.

import { api } from "../api.js";
import { playerName, sidesOf } from "../describe.js";
import { Model } from "../model.js";
import { games, me } from "../site.js";

/** @import { GradedMove, PositionView, Report, ReviewedRecord, Side, State } from "../wire.js" */

/** @typedef {"inaccuracy" | "mistake" | "blunder"} Label */

/**
 * A move of the game, or of a line that explains one.
 * @typedef {object} Step
 * @property {number} ply which move of the game it is or explains, from 1; 0 is the start
 * @property {string | null} move
 * @property {PositionView} position
 * @property {Step} [previous]
 * @property {Step} [next]
 */

/** @typedef {{better: Step[], answer: Step[], legal: string[]}} Lines */

export class Review extends Model {
  /** @type {Report | null} */
  report = null;
  /** @type {Map<number, Lines>} those fetched so far, by their mistake's ply */
  lines = new Map();
  /** @type {Partial<import("../board/board.js").View> | null} the board, while trying again */
  exercise = null;

  /** @param {(State & {history: PositionView[]}) | ReviewedRecord} game */
  constructor(game) {
    super();
    this.game = game;
    this.words = games[game.game];
    this.ownSides = "record" in game ? game.own_sides : sidesOf(game, me?.id);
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
   * @returns {GradedMove | undefined}
   */
  gradeOf(ply) {
    return this.report?.moves[ply - 1];
  }

  /** @returns {(GradedMove & {ply: number, label: Label})[]} */
  get mistakes() {
    return (this.report?.moves ?? []).flatMap((grade, index) =>
      grade.label ? [{ ...grade, label: grade.label, ply: index + 1 }] : [],
    );
  }

  /** @param {Side} side */
  nameOf(side) {
    const { game } = this;
    return "record" in game ? (game.names[side] ?? this.words.sides[side]) : playerName(game, side);
  }

  /**
   * A route of this review. A record may be changed meanwhile, so it says which moves it means.
   * @param {string} part
   * @param {Record<string, string>} query
   */
  pathTo(part, query = {}) {
    const { game } = this;
    const whose = "record" in game ? `records/${game.record}` : `games/${game.id}`;
    const search = `${new URLSearchParams("record" in game ? { ...query, of: game.key } : query)}`;
    return `${whose}/review${part}${search && `?${search}`}`;
  }

  /** @param {number} ply a mistake's */
  pathOf(ply) {
    return this.pathTo(`/${ply - 1}`);
  }

  /**
   * @param {number} ply a mistake's
   * @returns {Promise<Lines>}
   */
  async linesOf(ply) {
    const known = this.lines.get(ply);
    if (known) return known;
    const { report } = this;
    const { better, played, legal } = await api(this.pathOf(ply));
    if (report !== this.report) return this.linesOf(ply); // it was refined meanwhile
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
 * @param {{move: string, position: PositionView}[]} moves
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
