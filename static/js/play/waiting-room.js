// Before both seats are taken: the host's link, and the guest's invitation.
import { api, signInFrom } from "../api.js";
import { drawDiagrams } from "../board/diagrams.js";
import { copyField } from "../clipboard.js";
import { termsText } from "../describe.js";
import { byId, moveFocus } from "../dom.js";
import { toast, toastError } from "../messages.js";
import { beforeReloading } from "../polling.js";
import { recall } from "../preferences.js";
import { me, t } from "../site.js";
import { clockOf, seekLike } from "./pairing.js";

/** @import { Connection } from "./connection.js" */
/** @import { Table } from "./table.js" */

const SEEK_AGAIN_AFTER_MS = 4000;
const OFFER_COMPUTER_AFTER_MS = 15_000;

/**
 * @param {Table} table
 * @param {Connection} connection
 */
export function setUpWaitingRoom(table, connection) {
  const { state, words } = table;
  if (state.status !== "open") return;
  const side = table.ownSide ?? (state.seats.first ? "second" : "first");
  const terms = [words.name, termsText(state), t("You play {side}", { side: words.sides[side] })];
  byId("waiting-terms").textContent = terms.join(" · ");
  const preview = document.getElementById("preview");
  if (preview) Object.assign(preview.dataset, { fen: state.fen, side });
  drawDiagrams();

  let isLeaving = false;
  /** @param {() => Promise<string>} work which returns the address to go to */
  async function leaveAfter(work) {
    isLeaving = true;
    try {
      location.replace(await work());
    } catch (error) {
      isLeaving = false;
      toastError(error);
      table.redraw();
    }
  }

  async function closeRoom() {
    if (!(await connection.act({ type: "abort" }))) throw new Error(t("The room is still open."));
    return "/";
  }

  async function playComputer() {
    await closeRoom();
    const level = Number(recall(`new-game ${state.game} computer`).level ?? 3);
    const clock = clockOf(state);
    const request = { game: state.game, opponent: "computer", side: "random", level, clock };
    return `/g/${(await api("games", request)).id}`;
  }

  async function sitDown() {
    await signInFrom(byId("sit", HTMLFormElement));
    const joining = api(`games/${state.id}/join`, {});
    await (me ? joining : beforeReloading(joining));
    return location.pathname; // loaded again, so that the socket carries the new sign-in
  }

  document.getElementById("copy")?.addEventListener("click", () => {
    copyField(byId("link", HTMLInputElement), byId("copy"));
  });
  document.getElementById("close-room")?.addEventListener("click", () => leaveAfter(closeRoom));
  document
    .getElementById("play-computer")
    ?.addEventListener("click", () => leaveAfter(playComputer));
  document.getElementById("sit")?.addEventListener("submit", (event) => {
    event.preventDefault();
    leaveAfter(sitDown);
  });
  /** Two who missed each other, because one had switched apps, would otherwise wait for ever. */
  async function seekAgain() {
    if (table.state.status !== "open") return;
    const found = isLeaving ? null : await seekLike(state, state.id).catch(() => null);
    if (found && found.id !== state.id) location.replace(`/g/${found.id}`);
    else setTimeout(seekAgain, SEEK_AGAIN_AFTER_MS);
  }
  if (state.quick && table.ownSide) setTimeout(seekAgain, SEEK_AGAIN_AFTER_MS);

  table.onState((before) => {
    if (before.status !== "open" || table.state.status !== "playing" || isLeaving) return;
    if (!table.ownSides.length) toast(t("Someone else took the seat. You can watch."));
    else toast(t("{name} has sat down.", { name: `${table.opponent?.name}` }));
  });

  const offer = document.getElementById("nobody-came");
  setTimeout(() => offer?.removeAttribute("hidden"), OFFER_COMPUTER_AFTER_MS);

  table.draws(() => {
    const isWaiting = table.state.status === "open" || isLeaving;
    const hasJustBegun = !isWaiting && byId("table").hidden;
    byId("waiting").hidden = !isWaiting;
    byId("table").hidden = isWaiting;
    if (hasJustBegun) moveFocus(byId("heading"));
  });
}
