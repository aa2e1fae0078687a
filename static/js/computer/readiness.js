// Whether a game's engine can search. Asking starts it.
import { api } from "../api.js";
import { t } from "../site.js";

/** @import { Readiness } from "../wire.js" */

/**
 * @param {string} game
 * @returns {Promise<{isReady: boolean, trouble: string} | null>} null if the server is silent
 */
export async function readinessOf(game) {
  /** @type {Readiness | null} */
  const reply = await api(`computer?game=${game}`).catch(() => null);
  const cause = reply?.failed?.[game];
  const trouble = cause ? t("The engine cannot start. Tell the host: {cause}", { cause }) : "";
  return reply && { isReady: reply.ready[game], trouble };
}
