// The moves so far, and the toolbar that steps through them.
import { byId, icon, update } from "../dom.js";
import { MoveList } from "../move-list.js";
import { prefer, preferences } from "../preferences.js";
import { setUpStepping, showOpening } from "../stepping.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function setUpMoves(table) {
  const list = new MoveList(table.state.game, (ply) => table.lookAt(ply));
  const enableButtons = setUpStepping(
    {
      "to-start": () => 0,
      back: () => Math.max(table.shownPly - 1, 0),
      forward: () => Math.min(table.shownPly + 1, table.state.plies),
      "to-end": () => table.state.plies,
    },
    (ply) => table.lookAt(ply),
  );
  byId("flip").addEventListener("click", () => {
    table.isTurnedByHand = !table.isTurnedByHand;
    table.redraw();
  });
  byId("mute").addEventListener("click", () => prefer("sound", !preferences.sound));

  table.draws(() => {
    enableButtons(table.shownPly);
    update(byId("mute"), icon(preferences.sound ? "volume-2" : "volume-x"));
    byId("mute").setAttribute("aria-pressed", `${!preferences.sound}`);
    showOpening(table.history.slice(0, table.shownPly + 1));
    list.show(table.history, table.shownPly);
  });
}
