// What kind of puzzle the solver wants next. A visitor with no name has no rating on the server,
// so this browser keeps a rough one.
import { api } from "../api.js";
import { byId, field } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { me } from "../site.js";

/** @import { Question } from "../wire.js" */
/** @import { Attempt } from "./attempt.js" */

const MOST_SEEN = 200;
const STRIDE = 80;

export class Choice {
  form = byId("choice", HTMLFormElement);

  /** @param {string} game */
  constructor(game) {
    this.game = game;
    this.key = `puzzles-${game}`;
    this.memory = {
      harder_by: 0,
      drift: 0,
      seen: /** @type {string[]} */ ([]),
      ...recall(this.key),
    };
    field(this.form, "harder_by").value = `${this.memory.harder_by}`;
  }

  get theme() {
    return field(this.form, "theme").value;
  }

  get themeName() {
    return this.theme && this.form.querySelector("option:checked")?.textContent;
  }

  /** @param {string} id of a puzzle that is being shown */
  note(id) {
    this.memory.seen = [...this.memory.seen.filter((each) => each !== id), id].slice(-MOST_SEEN);
    remember(this.key, this.memory);
  }

  /**
   * @param {Attempt | null} last
   * @returns {Promise<Question | null>}
   */
  async next(last) {
    const { memory, theme } = this;
    memory.harder_by = Number(field(this.form, "harder_by").value);
    if (last?.about) {
      const drift = memory.drift + (last.isClean ? STRIDE : -STRIDE);
      memory.drift = Math.min(Math.max(drift, -500), 1200);
    }
    const harder_by = memory.harder_by + (me ? 0 : memory.drift);
    return (await api(`puzzles/${this.game}/next`, { theme, harder_by, seen: memory.seen })).puzzle;
  }
}
