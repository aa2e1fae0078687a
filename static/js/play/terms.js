// The card that says on what terms the game is played, and who is watching.
import { termsText } from "../describe.js";
import { byId, icon, update } from "../dom.js";
import { t } from "../site.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function setUpTerms(table) {
  table.draws(() => {
    const { state } = table;
    const count = table.pulse?.spectators ?? 0;
    byId("terms").textContent = termsText(state);
    byId("spectators").hidden = count === 0;
    update(byId("spectators"), icon("eye"), t("Watching: {count}", { count }));
    const link = byId("to-analysis", HTMLAnchorElement);
    link.href = `/analysis?id=${state.id}&ply=${table.shownPly}`;
    link.parentElement?.toggleAttribute("hidden", !state.outcome);
  });
}
