// Keeps a tournament up to date.

import { api, Refusal } from "../api.js";
import { Model } from "../model.js";
import { ask, poll } from "../polling.js";
import { me } from "../site.js";
import { partOf } from "./parts.js";

/** @import { LiveGame, Tournament } from "../wire.js" */

const PAUSE_MS = 1500;
const PAUSE_MS_A_PLAYER = 10; // so that a large event asks little more of the server

export class Feed extends Model {
  /** @type {"online" | "offline" | "deleted"} */
  status = "online";
  /** @type {Map<string | null, LiveGame>} */
  games = new Map();
  /** @type {number | null} the section that the visitor has chosen to look at */
  chosen = null;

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

  get entersResults() {
    return this.isOrganiser || this.event.helpers.some((each) => each.user_id === me?.id);
  }

  /** The sections, and 0 while someone is in none. */
  get sectionIds() {
    const { sections, standings } = this.event;
    const ids = sections.map(({ id }) => id);
    return !ids.length || standings.some((row) => !row.section) ? [...ids, 0] : ids;
  }

  /** The section in view: the chosen one, or else the visitor's own, or else the first with players. */
  get part() {
    const { standings } = this.event;
    const own = standings.find((row) => row.user_id === me?.id)?.section;
    const ids = this.sectionIds;
    const peopled = ids.find((id) => standings.some((row) => row.section === id));
    const wanted = [this.chosen, own, peopled].find((each) => ids.includes(each ?? -1));
    return partOf(this.event, wanted ?? ids[0]);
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
    const refresh = () => this.status !== "deleted" && isWanted() && this.#refresh();
    const crowd = () => (this.withGames ? 0 : this.event.player_count);
    refresh();
    poll(refresh, () => PAUSE_MS + PAUSE_MS_A_PLAYER * crowd());
  }

  async #refresh() {
    const look = () => JSON.stringify([this.status, this.event.stamp, [...this.games]]);
    const before = look();
    try {
      this.#accept(await this.#get(`?since=${this.event.stamp}`));
      const isPlaying = this.event.rounds.flat().some((each) => each.game_id && !each.result);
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
    return ask(`tournaments/${this.event.id}${rest}`);
  }

  /** @param {Tournament | null} event which a newer one may have overtaken on its way */
  #accept(event) {
    /** @param {Tournament} each */
    const version = (each) => Number.parseInt(each.stamp, 10);
    if (event && version(event) >= version(this.event)) this.event = event;
  }
}
