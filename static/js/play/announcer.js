// Says what has just happened, by a sound and by a notice over the board.
import { soundMove } from "../board/announcing.js";
import { SIDES, verdict, winnerOf } from "../describe.js";
import { byId } from "../dom.js";
import { flourish } from "../flourish.js";
import { toast } from "../messages.js";
import { t } from "../site.js";
import { playSound } from "../sounds.js";

/** @import { State } from "../wire.js" */
/** @import { Table } from "./table.js" */

const NOTICE_MS = 2000;
let noticeTimer = 0;

/** @param {Table} table */
export function setUpAnnouncer(table) {
  table.onState((before) => {
    const { state } = table;
    if (before.status === "open" && state.status === "playing") playSound("notify");
    if (state.plies < before.plies) toast(t("The move was taken back."));
    else if (state.step > before.step) announceMove(table, before);
    announceOffers(table, before);
    if (table.isMoveLost && state.plies >= before.plies)
      toast(t("Your last move did not reach the server, so it was not played."));
    announceFouls(table, before);
    if (state.outcome && !before.outcome) {
      playSound("end");
      // A tournament may have given the board a result of its own.
      if (state.tournament_id && state.outcome.reason === "aborted") return;
      showNotice(verdict(state, state.outcome, table.ownSide).headline, "ending");
      const winner = winnerOf(state.outcome);
      if (winner && table.ownSides.includes(winner)) flourish(byId("board"));
    }
  });
}

/**
 * @param {Table} table
 * @param {State} before
 */
function announceMove({ state, words, soundedStep }, before) {
  const { position, outcome } = state;
  const check = position.check && !outcome;
  if (check) showNotice(words.check, "check");
  if (check || soundedStep !== before.step) soundMove({ check, captured: position.captured });
}

/**
 * @param {Table} table
 * @param {State} before
 */
function announceOffers({ state, ownSide }, before) {
  if (!ownSide) return;
  /**
   * @param {State} one
   * @param {State} another
   */
  const onlyIn = (one, another) =>
    one.offers.filter((a) => !another.offers.some((b) => a.what === b.what && a.by === b.by));
  if (onlyIn(state, before).some((offer) => offer.by !== ownSide)) playSound("notify");
  const wasTaken = state.plies < before.plies || state.status !== before.status || state.rematch_id;
  if (!wasTaken && onlyIn(before, state).some((offer) => offer.by === ownSide)) {
    toast(t("Your offer was not taken."));
  }
}

/**
 * @param {Table} table
 * @param {State} before
 */
function announceFouls({ state, words }, before) {
  for (const side of SIDES) {
    const fouls = state.faults[side];
    if (fouls.length === before.faults[side].length) continue;
    const why =
      fouls.at(-1) === "generals-facing"
        ? t("The generals would face each other.")
        : t("The general would be in check.");
    const values = { side: words.sides[side], count: fouls.length };
    toast(`${t("Foul {count} of 3 by {side}.", values)} ${why}`);
  }
}

/**
 * @param {string} text
 * @param {"check" | "ending"} kind
 */
function showNotice(text, kind) {
  const notice = byId("notice");
  notice.textContent = text;
  notice.className = `notice ${kind}`;
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.toggleAttribute("hidden", true), NOTICE_MS);
}
