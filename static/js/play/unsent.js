// A move that the server has not answered outlives a reload, or a closed tab.
import { toast } from "../messages.js";
import { recall, remember } from "../preferences.js";
import { me, t } from "../site.js";

/** @import { Table } from "./table.js" */

/**
 * The connection sends `table.sent` as soon as it is made.
 * @param {Table} table
 */
export function keepUnsentMove(table) {
  const { state } = table;
  const key = `unsent ${me?.id} ${state.id}`;
  const { sent, ply } = recall(key);
  if (sent?.step === state.step && table.isOwnTurn) table.sent = sent;
  else if (sent && !state.moves[ply]?.startsWith(sent.move)) {
    toast(t("Your last move did not reach the server, so it was not played."));
  }
  remember(key, null);

  /** @type {Table["sent"]} */
  let kept = null;
  table.draws(() => {
    if (table.sent === kept) return; // another tab may have one waiting
    kept = table.sent;
    remember(key, kept && { sent: kept, ply: table.state.plies });
  });
}
