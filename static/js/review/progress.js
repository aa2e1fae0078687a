// Asking for the review, and following it until it is done.

import { api, signInFrom } from "../api.js";
import { byId } from "../dom.js";
import { LEAVING, onSubmit, showError } from "../forms.js";
import { me, t } from "../site.js";

/** @import { Report, Review } from "./review.js" */
/** @typedef {Report & {done: boolean, percent: number, ahead: number}} News */

const POLL_MS = 600;
const MOST_FAILURES = 50; // enough to sit out a restart of the server

/**
 * @param {Review} review
 * @param {News | null} known null if nobody has asked yet
 */
export function setUpProgress(review, known) {
  const path = `games/${review.game.id}/review`;
  const form = byId("start", HTMLFormElement);

  /** @param {() => Promise<News>} begin */
  async function follow(begin) {
    offerToStart(false);
    try {
      let news = await begin();
      while (!news.done) {
        showProgress(news);
        news = await poll(path);
      }
      byId("progress").hidden = true;
      review.report = news;
      review.redraw();
    } catch (error) {
      offerToStart(true);
      showError(form, error);
    }
  }

  onSubmit(form, async () => {
    if (me) return follow(() => api(path, {}));
    await signInFrom(form);
    location.reload(); // so that the header knows the name too
    await LEAVING;
  });
  if (known) follow(async () => known);
  else if (me) follow(() => api(path, {}));
  else offerToStart(true);
}

/**
 * @param {string} path
 * @returns {Promise<News>}
 */
async function poll(path) {
  for (let failures = 0; ; failures++) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    try {
      return await api(path);
    } catch (error) {
      if (failures === MOST_FAILURES) throw error;
      byId("progress-text").textContent = /** @type {Error} */ (error).message;
    }
  }
}

/** @param {boolean} isOffered */
function offerToStart(isOffered) {
  byId("start").hidden = !isOffered;
  byId("progress").hidden = isOffered;
  byId("progress-text").textContent = t("Starting the engine…");
}

/** @param {News} news */
function showProgress({ percent, ahead }) {
  const waiting = ahead
    ? t("Reviews ahead of this one: {ahead}", { ahead })
    : t("Starting the engine…");
  const working = t("Reviewing the game… {percent}%", { percent });
  byId("progress-text").textContent = percent ? working : waiting;
  byId("progress-bar", HTMLProgressElement).value = percent;
}
