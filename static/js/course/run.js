// One exercise as it is played out. The server judges every move, and plays the other side.
import { api } from "../api.js";
import { Model } from "../model.js";

/** @import { Playout, Reached } from "../wire.js" */

const PAUSE_MS = 450;

/** @extends {Model<"arrived" | "solved">} */
export class Run extends Model {
  /** @type {Playout[]} the answer to each of the learner's moves */
  turns = [];
  /** @type {Reached[] | null} while it is being shown */
  solution = null;
  /** @type {string | null} a move that is on the board, but not accepted */
  sent = null;
  /** @type {string | null} */
  hint = null;
  shown = 0;
  isBusy = false;

  /**
   * @param {string} endpoint
   * @param {Reached} start
   */
  constructor(endpoint, start) {
    super();
    this.endpoint = endpoint;
    this.start = start;
  }

  get steps() {
    return [this.start, ...(this.solution ?? this.turns.flatMap(({ steps }) => steps))];
  }

  /** @returns {Playout | undefined} */
  get latest() {
    return this.turns[this.turns.length - 1];
  }

  get status() {
    return this.solution ? "shown" : (this.latest?.status ?? "open");
  }

  get canMove() {
    return this.status === "open" && !this.isBusy && this.shown === this.steps.length - 1;
  }

  /** @param {number} index */
  lookAt(index = this.steps.length - 1) {
    this.shown = index;
    this.redraw();
  }

  /** @param {string} move */
  play(move) {
    return this.#busily(async () => {
      this.sent = move;
      this.redraw();
      const turn = await this.#ask("move", move);
      this.shown = this.steps.length;
      this.turns.push(turn);
      this.sent = this.hint = null;
      this.redraw("arrived");
      await this.#playOut();
      if (turn.status === "done") this.redraw("solved");
    });
  }

  askForHint() {
    return this.#busily(async () => {
      this.hint = (await this.#ask("hint")).hint;
      this.shown = this.steps.length - 1;
    });
  }

  async reveal() {
    await this.#busily(async () => {
      this.solution = (await this.#ask("solution")).steps;
      [this.shown, this.hint] = [0, null];
    });
    await this.#playOut(2 * PAUSE_MS);
  }

  /** @param {number} kept how many of the learner's moves stay */
  goBackTo(kept) {
    if (this.isBusy) return;
    this.turns = this.turns.slice(0, kept);
    this.solution = this.hint = null;
    this.lookAt();
  }

  /**
   * @param {string} ask
   * @returns {Promise<Playout>}
   */
  #ask(ask, move = "") {
    return api(this.endpoint, { ask, move, token: this.latest?.token ?? "" });
  }

  /** Show the later steps one by one, unless the learner starts to look around. */
  async #playOut(pause = PAUSE_MS) {
    const { solution } = this;
    for (let at = this.shown; at < this.steps.length - 1; at++) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      if (this.shown !== at || this.solution !== solution) return;
      this.shown += 1;
      this.redraw("arrived");
    }
  }

  /** @param {() => Promise<unknown>} work */
  async #busily(work) {
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      await work();
    } finally {
      [this.isBusy, this.sent] = [false, null];
      this.redraw();
    }
  }
}
