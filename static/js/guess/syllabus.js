// The lines that one side is asked, and which of them are known. It draws nothing.
import { PASS } from "../board/geometry.js";

/** @import { Side } from "../wire.js" */
/** @import { Step } from "../analysis/tree.js" */

const BAD_MARKS = [2, 4, 6]; // ?, ?? and ?!

/** @param {Step} step */
export function isBad({ glyphs }) {
  return glyphs.some((glyph) => BAD_MARKS.includes(glyph));
}

export class Syllabus {
  /** @type {Step[]} the last step of each line, in the order in which they are to come */
  waiting;

  /**
   * @param {Step[]} starts
   * @param {Side} side
   * @param {boolean} hasEveryLine or else only the main one
   */
  constructor(starts, side, hasEveryLine) {
    this.starts = starts;
    this.side = side;
    this.hasEveryLine = hasEveryLine;
    this.ends = starts.flatMap((start) => this.#endsFrom(start));
    this.waiting = [...this.ends];
  }

  /**
   * How play may go on. A repertoire has every reply, but not the moves that it warns against.
   * @param {Step} step
   */
  onwardFrom({ children, position }) {
    if (!this.hasEveryLine) return children.slice(0, 1);
    return position.turn === this.side ? children.filter((each) => !isBad(each)) : children;
  }

  /**
   * A line ends with the side's last move, so two that part only after it are one.
   * @param {Step} start
   */
  #endsFrom(start) {
    const [steps, stack] = [/** @type {Step[]} */ ([]), [start]];
    for (let step = stack.pop(); step; step = stack.pop()) {
      steps.push(step);
      stack.push(...[...this.onwardFrom(step)].reverse());
    }
    const [ends, leadOn] = [/** @type {Step[]} */ ([]), new Set()];
    for (const step of steps.slice(1).reverse()) {
      const isOwn = step.position.turn !== this.side && step.move !== PASS;
      if (isOwn && !leadOn.has(step)) ends.push(step);
      if (isOwn || leadOn.has(step)) leadOn.add(step.parent);
    }
    return ends.reverse();
  }

  /**
   * The first waiting line that passes through a step.
   * @param {Step} step
   */
  lineThrough(step) {
    return this.waiting.find((end) => end.path.includes(step));
  }

  /**
   * @param {Step} end
   * @param {boolean} isKnown if not, it comes again after the others
   */
  settle(end, isKnown) {
    this.waiting = [...this.waiting.filter((each) => each !== end), ...(isKnown ? [] : [end])];
  }
}
