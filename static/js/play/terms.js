// The card that says on what terms the game is played, and who is watching.
import { linkFromHere } from "../computer/from-here.js";
import { levelWords } from "../computer/levels.js";
import { isOnOneScreen, termsText } from "../describe.js";
import { byId, draw, icon } from "../dom.js";
import { t } from "../site.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function setUpTerms(table) {
  table.draws(() => {
    const { state } = table;
    const count = table.pulse?.spectators ?? 0;
    const level = state.seats.first?.level ?? state.seats.second?.level;
    byId("terms").textContent = (level ? `${levelWords(level).name} · ` : "") + termsText(state);
    byId("spectators").hidden = count === 0;
    draw(byId("spectators"), icon("eye"), t("Watching: {count}", { count }));
    const link = byId("to-analysis", HTMLAnchorElement);
    link.href = `/analysis?id=${state.id}&ply=${table.shownPly}`;
    link.parentElement?.toggleAttribute("hidden", !state.outcome);
    linkFromHere(state.game, table.history[table.shownPly]);
    const isFree = state.outcome || table.opponent?.level || isOnOneScreen(state);
    byId("from-here").parentElement?.toggleAttribute("hidden", !(isFree && table.words.has_engine));
  });
}
