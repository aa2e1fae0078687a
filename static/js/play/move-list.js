// The moves so far, and the toolbar that steps through them.
import { byId, el, icon, update } from "../dom.js";
import { notationFor, prefer, preferences } from "../preferences.js";
import { scrollToMove, setUpStepping, showOpening } from "../stepping.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function setUpMoveList(table) {
  const list = byId("moves");
  const enableButtons = setUpStepping(
    {
      "to-start": () => 0,
      back: () => Math.max(table.shownPly - 1, 0),
      forward: () => Math.min(table.shownPly + 1, table.state.plies),
      "to-end": () => table.state.plies,
    },
    (ply) => table.lookAt(ply),
  );
  list.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (button) table.lookAt(Number(button.value));
  });
  byId("flip").addEventListener("click", () => {
    table.isTurnedByHand = !table.isTurnedByHand;
    table.redraw();
  });
  byId("mute").addEventListener("click", () => prefer("sound", !preferences.sound));

  let drawn = "";
  table.draws(() => {
    enableButtons(table.shownPly);
    update(byId("mute"), icon(preferences.sound ? "volume-2" : "volume-x"));
    byId("mute").setAttribute("aria-pressed", `${!preferences.sound}`);

    const notation = notationFor(table.state.game);
    const look = `${table.state.step} ${table.shownPly} ${notation}`;
    if (look === drawn) return;
    drawn = look;
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...rows(table, notation));
    const current = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current]"));
    if (hadFocus) current?.focus({ preventScroll: true });
    showOpening(table.history.slice(0, table.shownPly + 1));
    scrollToMove(current);
  });
}

/**
 * @param {Table} table
 * @param {string} notation
 */
function rows(table, notation) {
  /** @type {Map<string, HTMLElement>} */
  const byNumber = new Map();
  table.history.slice(1).forEach(({ written }, index) => {
    const [, turn, , , , number] = table.history[index].fen.split(" ");
    const row = byNumber.get(number) ?? el("li", {}, el("span", { class: "number" }, number));
    const attributes = { value: `${index + 1}`, "data-side": turn === "w" ? "first" : "second" };
    const button = row.appendChild(el("button", attributes, written?.[notation]));
    if (index + 1 === table.shownPly) button.setAttribute("aria-current", "true");
    else button.tabIndex = -1;
    byNumber.set(number, row);
  });
  return byNumber.values();
}
