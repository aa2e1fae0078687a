// Keeps a tournament up to date by asking. That outlasts a restart and a sleeping phone alike.

import { api, Refusal } from "../api.js";
import { Model } from "../model.js";
import { me } from "../site.js";

/** @import { LiveGame, Tournament } from "./types.js" */

const PAUSE_MS = 1500;
const PAUSE_MS_A_PLAYER = 10; // so that a large event asks little more of the server
const ANSWER_MS = 8000;

export class Feed extends Model {
  /** @type {"online" | "offline" | "deleted"} */
  status = "online";
  /** @type {Map<string | null, LiveGame>} */
  games = new Map();

  /**
   * @param {Tournament} event
   * @param {{withGames?: boolean}} options whether to follow the positions of the screen games
   */
  constructor(event, { withGames = false } = {}) {
    super();
    this.event = event;
    this.withGames = withGames;
  }

  get isOrganiser() {
    return me?.id === this.event.organiser_id;
  }

  /**
   * Ask for a change. A refusal is thrown.
   * @param {string} path
   * @param {object} body
   */
  async send(path, body) {
    this.#accept(await api(`tournaments/${this.event.id}/${path}`, body));
    this.redraw();
  }

  follow(isWanted = () => true) {
    const refresh = () => !document.hidden && isWanted() && this.#refresh();
    const loop = async () => {
      await refresh();
      const crowd = this.withGames ? 0 : this.event.player_count;
      if (this.status !== "deleted") setTimeout(loop, PAUSE_MS + PAUSE_MS_A_PLAYER * crowd);
    };
    document.addEventListener("visibilitychange", refresh);
    loop();
  }

  async #refresh() {
    const look = () => JSON.stringify([this.status, this.event.stamp, [...this.games]]);
    const before = look();
    try {
      this.#accept(await this.#get(`?since=${this.event.stamp}`));
      const isPlaying = this.event.rounds.at(-1)?.some((each) => each.game_id && !each.result);
      if (this.withGames && isPlaying) {
        const { games } = /** @type {{games: LiveGame[]}} */ (await this.#get("/live"));
        this.games = new Map(games.map((game) => [game.id, game]));
      }
      this.status = "online";
    } catch (error) {
      this.status = error instanceof Refusal && error.status === 404 ? "deleted" : "offline";
    }
    if (look() !== before) this.redraw();
  }

  /** @param {string} rest */
  #get(rest) {
    return api(`tournaments/${this.event.id}${rest}`, undefined, AbortSignal.timeout?.(ANSWER_MS));
  }

  /** @param {Tournament | null} event which a newer one may have overtaken on its way */
  #accept(event) {
    /** @param {Tournament} each */
    const version = (each) => Number.parseInt(each.stamp, 10);
    if (event && version(event) >= version(this.event)) this.event = event;
  }
}
