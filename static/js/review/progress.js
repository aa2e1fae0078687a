// Asking for the review, and following it until it is done.

import { api, Refusal, signInFrom } from "../api.js";
import { readinessOf } from "../computer/readiness.js";
import { byId } from "../dom.js";
import { LEAVING, onSubmit, showError } from "../forms.js";
import { me, t } from "../site.js";

/** @import { Report } from "../wire.js" */
/** @import { Review } from "./review.js" */

const POLL_MS = 600;
const REFINING_POLL_MS = 1500; // nobody is kept waiting then
const MOST_FAILURES = 50; // enough to sit out a restart of the server

/**
 * @param {Review} review
 * @param {Report | null} known null if nobody has asked yet
 */
export function setUpProgress(review, known) {
  const path = review.pathTo("");
  const form = byId("start", HTMLFormElement);

  /** @param {() => Promise<Report>} begin */
  async function follow(begin) {
    offerToStart(false);
    try {
      let news = await begin();
      while (!news.done) {
        if (news.moves.length) show(news);
        const engine = news.percent && !news.failed ? null : await readinessOf(review.game.game);
        if (engine?.trouble) throw new Error(engine.trouble);
        if (news.failed)
          throw new Error(
            t("The engine kept failing, so the review was stopped. You can try again."),
          );
        showProgress(news, Boolean(review.report));
        news = await (review.report
          ? poll(path, REFINING_POLL_MS)
          : poll(review.pathTo("", { draft: "1" }), POLL_MS));
      }
      byId("progress").hidden = true;
      show(news);
    } catch (error) {
      offerToStart(true);
      showError(form, error);
    }
  }

  /** @param {Report} report the first result, or the final one that replaces it */
  function show(report) {
    review.report = report;
    review.lines.clear();
    review.redraw();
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
 * @param {number} afterMs
 * @returns {Promise<Report>}
 */
async function poll(path, afterMs) {
  for (let failures = 0; ; failures++) {
    await new Promise((resolve) => setTimeout(resolve, afterMs));
    try {
      return await api(path);
    } catch (error) {
      const isFinal = error instanceof Refusal && [404, 409].includes(error.status);
      if (isFinal || failures === MOST_FAILURES) throw error;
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

/**
 * @param {Report} news
 * @param {boolean} hasDraft
 */
function showProgress({ percent, ahead, held }, hasDraft) {
  const waiting = ahead
    ? t("Reviews ahead of this one: {ahead}", { ahead })
    : t("Starting the engine…");
  const working = hasDraft
    ? t("First result. Looking deeper… {percent}%", { percent })
    : t("Reviewing the game… {percent}%", { percent });
  byId("progress-text").textContent = held
    ? t("This is from a rated or tournament game in progress. The engine waits until it ends.")
    : percent
      ? working
      : waiting;
  byId("progress-bar", HTMLProgressElement).value = percent;
}
