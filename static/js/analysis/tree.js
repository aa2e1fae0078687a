// A game with its variations. A record lists them beside the move that they replace; here every
// step has its continuations as children, the main one first.
import { PASS } from "../board/geometry.js";
import { shapesIn, withShapes } from "./drawn.js";

/** @import { Playable } from "../wire.js" */

/**
 * A move as a record has it.
 * @typedef {object} Ply
 * @property {string} move
 * @property {Playable} position only from the server
 * @property {number[]} [glyphs]
 * @property {string} [comment]
 * @property {string} [comment_before]
 * @property {Ply[][]} [variations]
 */

const MOST_RECENT_PLIES = 200;
const COMMANDS = /\[%[^[\]]*\]/g; // such as [%clk 0:01:00], which are meant for programs

export class Step {
  /** @type {Step[]} */
  children = [];

  /**
   * @param {Ply} ply
   * @param {Step} [parent]
   */
  constructor({ move, position, glyphs = [], comment = "", comment_before = "" }, parent) {
    this.move = move;
    this.position = position;
    this.glyphs = glyphs;
    this.comment = withoutCommands(comment);
    /** @type {string[]} */
    this.commands = comment.match(COMMANDS) ?? [];
    this.commentBefore = comment_before;
    /** @type {Step | undefined} */
    this.parent = parent;
    parent?.children.push(this);
  }

  /** The arrows and circles on the position after it. */
  get shapes() {
    return shapesIn(this.commands);
  }

  set shapes(shapes) {
    this.commands = withShapes(this.commands, shapes);
  }

  /** The steps from the start to this one. */
  get path() {
    const steps = [];
    for (let step = /** @type {Step | undefined} */ (this); step; step = step.parent) {
      steps.push(step);
    }
    return steps.reverse();
  }

  /** This step, and the main line from it. */
  get onward() {
    const steps = [];
    for (let step = /** @type {Step} */ (this); step; step = step.children[0]) steps.push(step);
    return steps;
  }

  /** The first step of the variation that this one is in, unless it is in the main line. */
  get branch() {
    return this.path.filter((step) => step.parent && step.parent.children[0] !== step).at(-1);
  }

  /** This position for the server: by the moves that a repetition could involve. */
  get place() {
    const quietPlies = Number(this.position.fen.split(" ").reverse()[1]);
    const recent = this.path.slice(-1 - Math.min(quietPlies + 1, MOST_RECENT_PLIES));
    const lastPass = recent.map(({ move }) => move).lastIndexOf(PASS);
    const [first, ...later] = recent.slice(Math.max(lastPass, 0));
    return { fen: first.position.fen, moves: later.map(({ move }) => move) };
  }

  /** @param {string} move */
  after(move) {
    return this.children.find((child) => child.move === move);
  }

  /**
   * Continue from here with a line and its variations.
   * @param {Ply[]} plies
   */
  grow(plies) {
    let last = /** @type {Step} */ (this);
    for (const ply of plies) {
      const step = new Step(ply, last);
      for (const line of ply.variations ?? []) last.grow(line);
      last = step;
    }
  }

  /**
   * Take in the moves and notes of another tree from the same position, and lose none of either.
   * @param {Step} other
   * @param {Step} [common] what both were made from, if that is known
   */
  merge(other, common) {
    const waiting = [{ ours: /** @type {Step} */ (this), theirs: other, common }];
    for (const { ours, theirs, common } of waiting) {
      ours.comment = mergedText(ours.comment, theirs.comment, common?.comment ?? "");
      if (`${theirs.glyphs}` !== `${common?.glyphs ?? ""}`) ours.glyphs = theirs.glyphs;
      if (`${ours.shapes}` !== `${theirs.shapes}`) {
        ours.shapes = mergedShapes(ours.shapes, theirs.shapes, common?.shapes ?? []);
      }
      for (const child of theirs.children) {
        const known = ours.after(child.move);
        if (known) waiting.push({ ours: known, theirs: child, common: common?.after(child.move) });
        else ours.children.push(Object.assign(child, { parent: ours }));
      }
    }
  }

  /** Make this step the main continuation of its parent. */
  promote() {
    this.remove();
    this.parent?.children.unshift(this);
  }

  remove() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
  }

  get wholeComment() {
    return [this.comment, ...this.commands].join(" ").trim();
  }

  /** The lines that could be played instead of this step, if it is the main continuation. */
  get alternatives() {
    const [main, ...others] = this.parent?.children ?? [];
    return main === this ? others : [];
  }

  /**
   * The line from this step on, as a record has it.
   * @returns {object[]}
   */
  toPlies() {
    return this.onward.map(({ move, glyphs, wholeComment, commentBefore, alternatives }) => ({
      move,
      ...(glyphs.length > 0 && { glyphs }),
      ...(wholeComment && { comment: wholeComment }),
      ...(commentBefore && { comment_before: commentBefore }),
      ...(alternatives.length > 0 && { variations: alternatives.map((step) => step.toPlies()) }),
    }));
  }
}

/** @param {string} comment */
export function withoutCommands(comment) {
  return comment.replace(COMMANDS, "").trim();
}

/**
 * @param {string} ours
 * @param {string} theirs
 * @param {string} common
 */
function mergedText(ours, theirs, common) {
  if (theirs === common || ours.includes(theirs)) return ours;
  return ours === common || theirs.includes(ours) ? theirs : `${ours}\n${theirs}`;
}

/**
 * What either has drawn, without what either has rubbed out.
 * @param {string[]} ours
 * @param {string[]} theirs
 * @param {string[]} common
 */
function mergedShapes(ours, theirs, common) {
  const isInBoth = (/** @type {string} */ shape) => ours.includes(shape) && theirs.includes(shape);
  return [...new Set([...ours, ...theirs])].filter((s) => isInBoth(s) || !common.includes(s));
}
