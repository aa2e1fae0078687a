// The moves so far, and the toolbar that steps through them.
import { byId, el, icon, update } from "../dom.js";
import { notationFor, prefer, preferences } from "../preferences.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function setUpMoveList(table) {
  const list = byId("moves");
  /** @type {[id: string, key: string, ply: () => number][]} */
  const steps = [
    ["to-start", "Home", () => 0],
    ["back", "ArrowLeft", () => Math.max(table.shownPly - 1, 0)],
    ["forward", "ArrowRight", () => Math.min(table.shownPly + 1, table.state.plies)],
    ["to-end", "End", () => table.state.plies],
  ];
  for (const [id, , ply] of steps) byId(id).addEventListener("click", () => table.lookAt(ply()));
  addEventListener("keydown", (event) => {
    const step = steps.find(([, key]) => key === event.key);
    const isTaken = /** @type {Element} */ (event.target).closest("input, dialog, .board");
    if (!step || isTaken || event.altKey || event.metaKey) return;
    event.preventDefault();
    table.lookAt(step[2]());
  });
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
    for (const [id, , ply] of steps) byId(id).toggleAttribute("disabled", ply() === table.shownPly);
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
    // Not scrollIntoView, which on a phone would scroll the board away.
    const scroller = byId("moves-scroller");
    scroller.scrollTop = (current?.offsetTop ?? 0) - scroller.clientHeight / 2;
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
