// The tie-breaks in words, and the sum behind a value.
import { api } from "../api.js";
import { byId, draw, html } from "../dom.js";
import { attempt, formDialog, onPress } from "../forms.js";
import { t } from "../site.js";
import { numberText } from "./words.js";

/** @import { Sum, Sums, TermView, Tournament } from "../wire.js" */
/** @import { Feed } from "./feed.js" */

/** @type {Record<string, {short: string, name: string, meaning: string}>} */
export const TIEBREAKS = {
  "direct-encounter": {
    short: t("DE"),
    name: t("Direct encounter"),
    meaning: t(
      "The points scored among those who are still level, if they have all met or the missing games could change nothing.",
    ),
  },
  buchholz: {
    short: "BH",
    name: t("Buchholz"),
    meaning: t("The points of all the player's opponents, added up."),
  },
  "buchholz-cut-1": {
    short: "BH-1",
    name: t("Buchholz Cut 1"),
    meaning: t("Buchholz without its lowest value. A round that the player gave up goes first."),
  },
  "sonneborn-berger": {
    short: "SB",
    name: t("Sonneborn-Berger"),
    meaning: t("The points of the opponents they beat, and half of those they drew with."),
  },
  wins: {
    short: t("W"),
    name: t("Wins"),
    meaning: t("Rounds that were worth a win, played or not."),
  },
  "games-with-black": {
    short: t("GB"),
    name: t("Games with Black"),
    meaning: t("Games played with Black, without forfeits."),
  },
  "wins-with-black": {
    short: t("WB"),
    name: t("Wins with Black"),
    meaning: t("Games won with Black, without forfeits."),
  },
  progressive: {
    short: t("PS"),
    name: t("Progressive score"),
    meaning: t("The player's points after each round, added up."),
  },
};

/**
 * @param {Tournament} event
 * @param {string} code
 */
function meaningOf(event, code) {
  if (event.by_fide || code !== "wins") return TIEBREAKS[code].meaning;
  return t("Games won at the board, without byes and forfeits.");
}

/** @param {Tournament} event */
export function tieBreakNotes(event) {
  if (!event.tiebreaks.length) return null;
  const notes = event.tiebreaks.map((code) => {
    const { short, name } = TIEBREAKS[code];
    return html`<li><b>${name} (${short}). </b>${meaningOf(event, code)}</li>`;
  });
  const unplayed = event.by_fide
    ? t(
        "Unplayed rounds follow FIDE. One counts as the player's own points, but no more than the opponent's after a forfeit, or half the number of rounds after a bye. An opponent who has left is counted as drawing the rest.",
      )
    : t(
        "For Buchholz and Sonneborn-Berger, a bye, a forfeit or a missed round counts as a game against someone with the player's own points.",
      );
  const leavers = t("The games of someone who left before playing half of them count for nobody.");
  return html`<div class="table-notes">
    <p>${t("Players with equal points are ranked by these tie-breaks, in this order.")}</p>
    <ol>${notes}</ol>
    ${event.system === "swiss" ? html`<p>${unplayed}</p>` : null}
    ${event.standings.some((row) => row.annulled) ? html`<p>${leavers}</p>` : null}
  </div>`;
}

/** @param {Feed} feed */
export function setUpSums(feed) {
  const { form, open } = formDialog("sum-dialog");
  onPress(byId("shown"), (value) => {
    const [kind, entrant, code] = value.split(" ");
    if (kind !== "sum") return;
    const { event } = feed;
    const names = new Map(event.standings.map(({ id, name }) => [id, name]));
    byId("sum-title").textContent = `${TIEBREAKS[code].name}: ${names.get(Number(entrant))}`;
    byId("sum-meaning").textContent = meaningOf(event, code);
    draw(byId("sum"), null);
    open();
    form.removeAttribute("aria-busy"); // an earlier value may still be on its way
    form.dataset.asked = value;
    attempt(form, async () => {
      /** @type {Sums} */
      const { tiebreaks } = await api(`tournaments/${event.id}/tiebreaks/${entrant}`);
      if (form.dataset.asked === value) draw(byId("sum"), sumTable(tiebreaks[code], names));
    });
  });
}

/**
 * @param {Sum} sum
 * @param {Map<number | null, string>} names
 */
function sumTable({ terms, total }, names) {
  /** @param {TermView} term */
  function line({ round, opponent, value, factor, note, cut }) {
    const why = { "": "", unplayed: t("Not played"), adjusted: t("Missed rounds as draws") }[note];
    const remark = [why, cut && t("Left out")].filter(Boolean).join(" · ");
    const amount = (factor === null ? [value] : [factor, value]).map(numberText).join(" × ");
    return html`<tr>
      <td>${t("R{number}", { number: round })}</td>
      <td>${names.get(opponent) ?? "–"} <small>${remark}</small></td>
      <td>${cut ? html`<s>${amount}</s>` : amount}</td>
    </tr>`;
  }
  return html`<table class="event-table sum">
    <tbody>${terms.map(line)}</tbody>
    <tfoot><tr><td></td><td>${t("Total")}</td><td><b>${numberText(total)}</b></td></tr></tfoot>
  </table>`;
}
