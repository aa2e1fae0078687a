// A lesson as the teacher's page and the projector follow it.

import { api, Refusal } from "../api.js";
import { playerName, verdict } from "../describe.js";
import { byId, html, pageData } from "../dom.js";
import { Model } from "../model.js";
import { ask, poll } from "../polling.js";
import { games, t } from "../site.js";

/** @import { Classroom, LiveBoard, Side } from "../wire.js" */

const POLL_MS = 1000;

export class Room extends Model {
  /** @type {string} */
  id = pageData("class-id");
  /** @type {Classroom} */
  now = pageData("room");
  #asked = 0;

  /**
   * @param {string} path under the class's own, of a route that answers with the lesson
   * @param {object} [body]
   */
  async ask(path, body) {
    const own = ++this.#asked;
    const whole = `classes/${this.id}/${path}`;
    const fresh = await (body ? api(whole, body) : ask(whole));
    if (own !== this.#asked && !body) return;
    this.#asked++; // whatever is still on its way is older
    this.now = fresh;
    this.redraw();
  }

  follow() {
    poll(() => this.#refresh(), POLL_MS);
  }

  async #refresh() {
    const error = await this.ask("lesson").catch((failure) => failure);
    // She no longer teaches it, so the pupils' names must not stay up. The page says why.
    if (error instanceof Refusal && [401, 403, 404].includes(error.status)) location.reload();
    byId("offline").hidden = !error;
  }

  get doorPicture() {
    return `/classes/${this.id}/door.svg?${this.now.door?.closes_at}`;
  }
}

/**
 * A board between its players' names. `drawDiagrams` puts the pieces on it.
 * @param {LiveBoard} game
 * @param {unknown} [board] to show instead of a diagram
 */
export function figure(game, board) {
  const { family } = games[game.game];
  /** @param {Side} side */
  const player = (
    side,
  ) => html`<span class="who ${!game.outcome && game.turn === side ? "to-move" : ""}">
    <span class="side-dot" data-side=${side}></span><bdi>${playerName(game, side)}</bdi>
  </span>`;
  const diagram = html`<span class="board" data-family=${family} data-fen=${game.fen}
    aria-hidden="true"></span>`;
  return html`<span class="live-board" data-family=${family}>
    ${player("second")}${board ?? diagram}${player("first")}
  </span>`;
}

/** @param {LiveBoard} game */
export function standing(game) {
  if (!game.outcome) return t("Move {number}", { number: Math.floor(game.plies / 2) + 1 });
  return verdict(game, game.outcome, null).headline;
}
