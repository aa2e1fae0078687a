// What can be taken away from a finished review: its lines in a record, and puzzles.
import { api } from "../api.js";
import { SIDES } from "../describe.js";
import { byId, draw, html, icon } from "../dom.js";
import { attempt, LEAVING } from "../forms.js";
import { toastOnNextPage } from "../messages.js";
import { notationFor } from "../preferences.js";
import { me, t } from "../site.js";

/** @import { Kept, Side } from "../wire.js" */
/** @import { Review } from "./review.js" */

/** @param {Review} review */
export function setUpKeeping(review) {
  const [panel, { game }] = [byId("keeping"), review.game];
  /** @type {Set<Side>} */
  const taken = new Set();

  async function save() {
    /** @type {Kept} */
    const { id, is_copy } = await api(review.pathTo("/save"), { notation: notationFor(game) });
    toastOnNextPage(is_copy ? t("Saved to your records.") : t("The findings are in the record."));
    location.assign(`/r/${id}?ply=${review.current.ply || review.mistakes[0].ply}`);
    await LEAVING;
  }

  /** @param {Side} side */
  async function take(side) {
    await api(review.pathTo("/puzzles"), { side });
    taken.add(side);
    review.redraw();
  }

  /** @param {Side} side */
  function offer(side) {
    const values = { side: review.words.sides[side], count: review.report?.puzzles?.[side] ?? 0 };
    if (taken.has(side)) {
      return html`<a class="button" href="/puzzles/${game}?theme=missed">
        ${icon("check")}${t("Added to your puzzles. Solve them")}</a>`;
    }
    return html`<button type="button" @click=${() => attempt(panel, () => take(side))}>
      ${icon("puzzle")}${t("Make {side}'s missed wins my puzzles ({count})", values)}</button>`;
  }

  byId("save-findings").addEventListener("click", () => attempt(panel, save));
  review.draws(() => {
    const { report, mistakes, exercise, ownSides } = review;
    panel.hidden = !(me && report?.done && mistakes.length > 0) || Boolean(exercise);
    const sides = (ownSides.length ? ownSides : SIDES).filter((side) => report?.puzzles?.[side]);
    byId("puzzle-offers").hidden = sides.length === 0;
    draw(byId("puzzle-offers"), sides.map(offer));
  });
}
