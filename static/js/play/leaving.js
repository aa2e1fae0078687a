// Takes a player back to their event after a last look at the board, unless they are still looking.

/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {string} path
 * @param {number} lastLookMs
 */
export function leaveAfterGame(table, path, lastLookMs) {
  function leave() {
    const isLooking = table.cursor !== null || document.querySelector("dialog[open], #say :focus");
    if (table.isLeaving && !isLooking) location.assign(path);
    table.isLeaving = false;
    table.redraw();
  }

  table.onState((before) => {
    if (!table.ownSide || !table.state.outcome || before.outcome) return;
    table.isLeaving = true;
    setTimeout(leave, lastLookMs);
  });
}
