// What waits for the visitor, counted on a badge and in the tab's title.

import { all, draw, html } from "./dom.js";
import { Model } from "./model.js";
import { ask, poll } from "./polling.js";
import { me, t } from "./site.js";
import { connect, onConnect } from "./socket.js";

const REFRESH_MS = 30_000; // news can be lost

class Waiting extends Model {
  /** @type {string[]} games in which it is the visitor's turn, besides the one on this page */
  games = [];
  invitations = 0;
  title = document.title;
  #asked = 0;

  async refresh() {
    const asked = ++this.#asked;
    const reply = await ask("my-turn").catch(() => null);
    if (!reply || asked !== this.#asked) return;
    this.games = reply.ids.filter((/** @type {string} */ id) => location.pathname !== `/g/${id}`);
    this.redraw();
  }

  /** @param {string} title of the page, which the count goes before */
  setTitle(title) {
    this.title = title;
    document.title = this.count ? `(${this.count}) ${title}` : title;
  }

  get count() {
    return this.games.length + this.invitations;
  }
}

export const waiting = new Waiting();

export function setUpBadge() {
  waiting.draws(() => {
    const { count, title } = waiting;
    waiting.setTitle(title);
    for (const badge of all(".site-header .waiting-count")) {
      badge.hidden = count === 0;
      draw(badge, html`<span class="visually-hidden">${t("Waiting for you")}: </span>${count}`);
    }
  });
  addEventListener("invitations", (event) => {
    waiting.invitations = /** @type {CustomEvent} */ (event).detail;
    waiting.redraw();
  });
  if (!me) return;
  const socket = connect();
  for (const news of ["my-games", "my-turn"]) socket.on(news, () => waiting.refresh());
  onConnect(() => waiting.refresh());
  poll(() => waiting.refresh(), REFRESH_MS);
}
