// One sitting of "Guess the move": the other side's moves are played, and one's own are asked.
import { api } from "../api.js";
import { soundMove } from "../board/announcing.js";
import { PASS } from "../board/geometry.js";
import { toastError } from "../messages.js";
import { Model } from "../model.js";
import { noteKnown, skipKnown } from "./memory.js";
import { isBad } from "./syllabus.js";

/** @import { Step } from "../analysis/tree.js" */
/** @import { Syllabus } from "./syllabus.js" */

/** @typedef {"waiting" | "asking" | "between" | "finished"} Phase */
/** @typedef {"right" | "shown" | "wrong" | "warned" | "aside" | "known"} Verdict */

const [REPLY_MS, WRONG_MS] = [600, 700];

export class Drill extends Model {
  /** @type {Phase} */
  phase = "waiting";
  /** @type {{verdict: Verdict, step?: Step} | null} on the last move that was tried */
  said = null;
  /** @type {string | null} a move that is shown for a moment, and taken back */
  tried = null;
  isHinted = false;
  /** @type {Set<Step>} the positions in this line at which the move was not found at once */
  missed = new Set();
  /** @type {Step[]} the line that is being played, from where its record starts */
  line = [];
  /** Changes whenever what was being waited for no longer matters. */
  #turn = 0;

  /**
   * @param {string} game
   * @param {string} source
   * @param {Syllabus} syllabus
   */
  constructor(game, source, syllabus) {
    super();
    this.game = game;
    this.source = source;
    this.syllabus = syllabus;
    this.start = this.current = syllabus.starts[0];
  }

  /**
   * @param {Syllabus} syllabus
   * @param {boolean} isAfresh forget which lines are known
   */
  begin(syllabus, isAfresh = false) {
    this.syllabus = syllabus;
    if (syllabus.hasEveryLine) (isAfresh ? noteKnown : skipKnown)(this.source, syllabus);
    this.nextLine();
  }

  nextLine() {
    const { waiting, starts } = this.syllabus;
    this.line = waiting[0]?.path ?? [];
    this.missed.clear();
    this.said = null;
    this.start = starts.find((each) => this.line.includes(each)) ?? starts[0];
    this.#reach(this.start);
  }

  /** The move that comes next, if there is one. */
  get answer() {
    return /** @type {Step | undefined} */ (this.line[this.line.indexOf(this.current) + 1]);
  }

  /** The positions in this line at which a move is asked. */
  get questions() {
    const { line, start, syllabus } = this;
    const asked = line.slice(line.indexOf(start) + 1).filter(({ move }) => move !== PASS);
    return asked.map((step) => step.parent).filter((at) => at?.position.turn === syllabus.side);
  }

  /**
   * @param {string} text a move, or what was typed
   * @param {string} [notation] that it was typed in
   * @returns {Promise<boolean>} whether it was legal
   */
  async guess(text, notation) {
    const [{ current, syllabus }, turn] = [this, this.#turn];
    if (this.phase !== "asking") return false;
    const choice = await this.#legal(text, notation);
    if (!choice || turn !== this.#turn) return false;
    // What a covered piece turned out to be is no part of the guess.
    const isIt = (/** @type {Step} */ { move }) => move.startsWith(choice);
    const fitting = syllabus.onwardFrom(current).filter(isIt);
    const step = fitting.find((each) => syllabus.lineThrough(each));
    if (step) {
      if (step !== this.answer) this.line = syllabus.lineThrough(step)?.path ?? [];
      this.#play(step, "right");
      return true;
    }
    const noted = current.children.find(isIt);
    if (!noted || isBad(noted)) this.missed.add(current);
    const isOwnLine = syllabus.hasEveryLine ? "known" : "aside";
    this.said = { verdict: noted ? (isBad(noted) ? "warned" : isOwnLine) : "wrong", step: noted };
    [this.tried, this.phase] = [choice, "waiting"];
    this.#after(WRONG_MS, () => {
      [this.tried, this.phase] = [null, "asking"];
      this.redraw();
    });
    return true;
  }

  hint() {
    this.isHinted = true;
    this.missed.add(this.current);
    this.redraw();
  }

  show() {
    this.missed.add(this.current);
    if (this.answer) this.#play(this.answer, "shown");
  }

  /**
   * The server says why a move is not legal, and reads one that was typed.
   * @param {string} move
   * @param {string} [notation]
   * @returns {Promise<string | undefined>}
   */
  async #legal(move, notation) {
    const { fen, legal } = this.current.position;
    if (legal.includes(move)) return move;
    const read = await api("analysis/choice", { game: this.game, fen, move, notation }).catch(
      toastError,
    );
    return read?.move;
  }

  /**
   * @param {Step} step
   * @param {Verdict} [verdict]
   */
  #play(step, verdict) {
    if (verdict) this.said = { verdict, step };
    soundMove(step.position);
    this.#reach(step);
  }

  /** @param {Step} step */
  #reach(step) {
    [this.current, this.tried, this.isHinted] = [step, null, false];
    this.#turn += 1;
    const { answer, syllabus } = this;
    if (answer && (step.position.turn !== syllabus.side || answer.move === PASS)) {
      this.phase = "waiting";
      // The record's own arrows stay long enough to be seen.
      return this.#after(REPLY_MS * (step.shapes.length > 0 ? 3 : 1), () => this.#play(answer));
    }
    if (!answer && this.line.length > 0) {
      syllabus.settle(step, !syllabus.hasEveryLine || this.missed.size === 0);
      if (syllabus.hasEveryLine) noteKnown(this.source, syllabus);
    }
    if (answer) this.phase = "asking";
    else this.phase = syllabus.waiting.length > 0 ? "between" : "finished";
    this.redraw();
  }

  /**
   * @param {number} ms
   * @param {() => void} act
   */
  #after(ms, act) {
    const turn = ++this.#turn;
    setTimeout(() => turn === this.#turn && act(), ms);
    this.redraw();
  }
}
