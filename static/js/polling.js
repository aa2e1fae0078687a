// Keeping up to date by asking. That outlasts a restart, lost news and a sleeping phone alike.
import { api, Refusal } from "./api.js";

const ANSWER_MS = 8000;
const RETRY_MS = 2000;

/**
 * A request that gives up, since one that hangs must not hold up the next.
 * @param {string} path
 * @param {object} [body] makes it a POST
 */
export function ask(path, body) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), ANSWER_MS);
  return api(path, body, request.signal).finally(() => clearTimeout(timer));
}

/**
 * Asks until there is an answer. It is null if the thing has been deleted.
 * @param {string} path
 */
export async function askUnlessGone(path) {
  for (;;) {
    const reply = await ask(path).catch((error) => error);
    if (!(reply instanceof Error)) return reply;
    if (reply instanceof Refusal && reply.status === 404) return null;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/**
 * For a request after a new sign-in. The page must be loaded again even if the reply is lost, or it
 * would not know whose it is, so this waits until the server can be reached.
 * @param {Promise<unknown>} request
 */
export function beforeReloading(request) {
  return request.catch((error) => {
    if (error instanceof Refusal) throw error;
    return askUnlessGone("me");
  });
}

/**
 * Refreshes after each pause while the page is in view, and when it comes back into view.
 * @param {() => unknown} refresh which must not throw
 * @param {number | (() => number)} pauseMs
 */
export function poll(refresh, pauseMs) {
  const refreshIfSeen = () => document.hidden || refresh();
  const wait = () => setTimeout(turn, typeof pauseMs === "number" ? pauseMs : pauseMs());
  async function turn() {
    await refreshIfSeen();
    wait();
  }
  document.addEventListener("visibilitychange", refreshIfSeen);
  wait();
}
