// On each of a pupil's pages: the stars that a task has just earned, and what they add up to.
import { byId, element, html } from "../dom.js";
import { toast } from "../messages.js";
import { t } from "../site.js";
import { connect } from "../socket.js";

/** @import { StarsNews } from "../wire.js" */

connect().on("stars", (/** @type {StarsNews} */ { earned, stars }) => {
  toast(t("Your stars: {count}", { count: stars }));
  const row = Array.from({ length: Math.min(earned, 9) }, () => html`<i class="stars">&#8203;</i>`);
  byId("toast").prepend(element(html`<span aria-hidden="true">${row}</span>`));
});
