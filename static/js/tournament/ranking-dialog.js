// The organiser chooses and orders the tie-breaks, and says how teams are ranked.
import { byId, draw, field, html, icon, repeat } from "../dom.js";
import { formDialog, onPress, onSubmit } from "../forms.js";
import { t } from "../site.js";
import { TIEBREAKS } from "./tiebreaks.js";

/** @import { Feed } from "./feed.js" */

/** @param {Feed} feed */
export function setUpRankingDialog(feed) {
  const { form, open, close } = formDialog("ranking-dialog");
  const list = byId("tiebreak-list");
  /** @type {string[]} */
  let order = [];

  /**
   * @param {string} code
   * @param {number} index
   */
  function item(code, index) {
    const { name } = TIEBREAKS[code];
    const label = t("Move {name} up", { name });
    return html`<li>
      <label class="toggle"><input type="checkbox" name=${code}><span>${name}</span></label>
      <button type="button" class="icon-button raise" value=${code} aria-label=${label}
        ?disabled=${index === 0}>${icon("chevron-down")}</button>
    </li>`;
  }
  const drawList = () => draw(list, repeat(order, String, item));

  byId("open-ranking").addEventListener("click", () => {
    const { event } = feed;
    order = [...new Set([...event.tiebreaks, ...Object.keys(TIEBREAKS)])];
    drawList();
    for (const code of order)
      field(form, code).checked = event.tiebreaks.some((each) => each === code);
    field(form, "team_size").value = `${event.team_size}`;
    field(form, "teams_by").value = event.teams_by;
    field(form, "apart_rounds").value = `${event.apart_rounds}`;
    open();
  });
  onPress(list, (code) => {
    const at = order.indexOf(code);
    order.splice(at - 1, 2, code, order[at - 1]);
    drawList();
  });
  onSubmit(form, async (chosen) => {
    const tiebreaks = order.filter((code) => code in chosen);
    await feed.send("settings", {
      // Sending them unchanged would rank an event from an earlier version anew.
      tiebreaks: `${tiebreaks}` === `${feed.event.tiebreaks}` ? null : tiebreaks,
      team_size: Number(chosen.team_size),
      teams_by: chosen.teams_by,
      apart_rounds: Number(chosen.apart_rounds),
    });
    close();
  });
}
