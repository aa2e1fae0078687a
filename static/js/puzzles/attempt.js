// One go at a puzzle. The server judges every move, and holds the answer.
import { api } from "../api.js";
import { playSound } from "../sounds.js";

/** @import { About, Played, Question } from "../wire.js" */

const PAUSE_MS = 550;

export class Attempt {
  /** @type {"begun" | "right" | "wrong" | "solved" | "shown"} */
  stage = "begun";
  /** @type {string[]} the solver's own */
  moves = [];
  /** @type {string | null} a move that is on the board, but not accepted */
  sent = null;
  /** @type {string | null} a square */
  hint = null;
  /** @type {About | null} once it is over */
  about = null;
  shown = 0;
  isBusy = false;
  isClean = true;

  /**
   * @param {Question} question
   * @param {(hasArrived?: boolean) => void} redraw
   */
  constructor(question, redraw) {
    this.question = question;
    this.steps = [...question.steps];
    this.legal = question.legal;
    this.solver = question.solver;
    this.redraw = redraw;
  }

  get canMove() {
    return !this.about && !this.isBusy && this.shown === this.steps.length - 1;
  }

  begin() {
    return this.#busily(() => this.#playOut());
  }

  /** @param {number} index */
  lookAt(index) {
    this.shown = index;
    this.redraw();
  }

  /** @param {string} move */
  play(move) {
    return this.#busily(async () => {
      if (this.legal.includes(move)) this.sent = move;
      if (this.stage === "wrong") this.stage = "begun"; // so that a second slip is news too
      this.redraw();
      const reply = await this.#ask("move", [...this.moves, move]);
      this.stage = reply.verdict;
      if (reply.verdict === "wrong") {
        this.isClean = false;
        this.redraw();
        return pause();
      }
      this.moves.push(move);
      this.legal = reply.legal ?? [];
      this.#add(reply.steps);
      if (this.about) playSound("end");
      await this.#playOut();
    });
  }

  askForHint() {
    return this.#busily(async () => {
      this.hint = (await this.#ask("hint")).square;
      this.isClean = false;
      this.shown = this.steps.length - 1;
    });
  }

  reveal() {
    return this.#busily(async () => {
      const { steps } = await this.#ask("solution");
      this.stage = "shown";
      this.isClean = false;
      this.#add(steps);
      await this.#playOut();
    });
  }

  /** @param {string} what */
  async #ask(what, moves = this.moves) {
    const reply = await api(`puzzles/${this.question.id}/${what}`, { moves });
    this.solver = reply.solver ?? this.solver;
    this.about = reply.about ?? null;
    return reply;
  }

  /** @param {Played[]} steps the first is shown at once */
  #add(steps) {
    this.sent = this.hint = null;
    this.shown = this.steps.length;
    this.steps.push(...steps);
    this.redraw(true);
  }

  /** Show the later steps one by one, unless the solver starts to look around. */
  async #playOut() {
    for (let at = this.shown; at < this.steps.length - 1; at++) {
      await pause();
      if (this.shown !== at) return;
      this.shown += 1;
      this.redraw(true);
    }
  }

  /** @param {() => Promise<unknown>} work */
  async #busily(work) {
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      this.redraw();
      await work();
    } finally {
      this.isBusy = false;
      this.sent = null;
      this.redraw();
    }
  }
}

function pause() {
  return new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
}
