// Keeps an arena up to date.

import { api, Refusal } from "../api.js";
import { Model } from "../model.js";
import { ask, poll } from "../polling.js";
import { recall, remember } from "../preferences.js";
import { me } from "../site.js";

/** @import { ArenaView } from "../wire.js" */

const PAUSE_MS = 1200;
const PAUSE_MS_A_PLAYER = 10; // so that a large arena asks little more of the server
const PAUSE_MS_WHEN_IDLE = 5000;

export class ArenaFeed extends Model {
  /** @type {"online" | "offline" | "deleted"} */
  status = "online";
  #heardAt = Date.now();

  /** @param {ArenaView} arena */
  constructor(arena) {
    super();
    this.arena = arena;
  }

  get leftMs() {
    const { left_ms, status } = this.arena;
    return Math.max(left_ms - (status === "running" ? Date.now() - this.#heardAt : 0), 0);
  }

  /** A guest who logged in may have left an earlier entry behind. */
  get ownEntries() {
    return [...this.arena.standings, ...this.arena.removed].filter((row) => row.user_id === me?.id);
  }

  get own() {
    return this.ownEntries.find((row) => row.attendance !== "gone");
  }

  get ownBoard() {
    return this.ownEntries.map(({ id }) => boardOf(this.arena, id)).find(Boolean);
  }

  /** Once for each game, so that a player, or an organiser who plays, can come back to look. */
  goToNewBoard() {
    const id = this.ownBoard?.game_id;
    if (!id || recall("arena").visited === `${me?.id} ${id}`) return;
    noteVisit(id);
    location.assign(`/g/${id}`);
  }

  /**
   * Ask for a change. A refusal is thrown.
   * @param {string} path
   * @param {object} body
   */
  async send(path, body = {}) {
    this.#accept(await api(`arenas/${this.arena.id}/${path}`, body));
    this.redraw();
  }

  /** @param {() => boolean} isIdle whether news can wait, as it can during one's own game */
  follow(isIdle = () => false) {
    this.#refresh();
    poll(
      () => this.status === "deleted" || this.#refresh(),
      () =>
        isIdle() || this.arena.status === "over"
          ? PAUSE_MS_WHEN_IDLE
          : PAUSE_MS + PAUSE_MS_A_PLAYER * this.arena.player_count,
    );
  }

  async #refresh() {
    const { arena, status } = this;
    try {
      this.#accept(await ask(`arenas/${arena.id}?since=${arena.version}`));
      this.status = "online";
    } catch (error) {
      this.status = error instanceof Refusal && error.status === 404 ? "deleted" : "offline";
    }
    if (this.arena !== arena || this.status !== status) this.redraw();
  }

  /** @param {ArenaView | null} arena which a newer one may have overtaken on its way */
  #accept(arena) {
    if (!arena || arena.version < this.arena.version) return;
    this.arena = arena;
    this.#heardAt = Date.now();
  }
}

/** @param {string} gameId */
export function noteVisit(gameId) {
  remember("arena", { visited: `${me?.id} ${gameId}` });
}

/**
 * @param {ArenaView} arena
 * @param {number} player
 */
export function boardOf(arena, player) {
  return arena.boards.find(({ first, second }) => first === player || second === player);
}
