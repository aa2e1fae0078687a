// What the host's page knows. It asks again every few seconds, and so follows a change of network.

import { api, Refusal } from "../api.js";
import { byId, pageData } from "../dom.js";
import { Model } from "../model.js";
import { ask, poll } from "../polling.js";

/** @import { HostOverview } from "../wire.js" */

const REFRESH_MS = 3000;

class Overview extends Model {
  /** @type {HostOverview} */
  now = pageData("overview");
  isPaused = false; // while the site is being restored, or has stopped
  #asked = 0;

  follow() {
    poll(() => this.isPaused || this.refresh(), REFRESH_MS);
  }

  async refresh() {
    const asked = ++this.#asked;
    const reply = await ask("host").catch((error) => error);
    if (asked !== this.#asked || this.isPaused) return;
    if (reply instanceof Refusal && reply.status === 403) return location.reload();
    byId("offline").hidden = !(reply instanceof Error);
    if (!(reply instanceof Error)) this.#take(reply);
  }

  /** @param {{name?: string, registration?: boolean, address?: string | null}} change */
  async change(change) {
    const reply = await api("host/site", change);
    this.#asked++; // an answer that is on its way is from before
    this.#take(reply);
  }

  /** @param {HostOverview} now */
  #take(now) {
    this.now = now;
    this.redraw();
  }
}

export const overview = new Overview();
