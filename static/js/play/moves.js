// The moves so far, and the toolbar that steps through them.
import { setUpUnseen } from "../board/unseen.js";
import { byId, draw, icon } from "../dom.js";
import { MoveList } from "../move-list.js";
import { prefer, preferences } from "../preferences.js";
import { setUpStepping, showOpening } from "../stepping.js";

/** @import { Renderer } from "../board/renderers.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {Renderer} renderer
 */
export function setUpMoves(table, renderer) {
  const showUnseen = setUpUnseen(byId("opening"), renderer, table.words);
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
    draw(byId("mute"), icon(preferences.sound ? "volume-2" : "volume-x"));
    byId("mute").setAttribute("aria-pressed", `${!preferences.sound}`);
    showOpening(table.history.slice(0, table.shownPly + 1));
    showUnseen(table.history[table.shownPly].fen);
    list.show(table.history, table.shownPly);
  });
}
