// A tournament in words.
import { paceText } from "../describe.js";
import { games, language, t } from "../site.js";

/** @import { BoardView, EventSummary } from "../wire.js" */

/** @param {EventSummary} event */
export function termsText({ game, system, double, clock, rated }) {
  const roundRobin = double ? t("Double round robin") : t("Round robin");
  return [
    games[game].name,
    system === "swiss" ? t("Swiss") : roundRobin,
    paceText(clock),
    rated ? t("Rated") : t("Casual"),
  ].join(" · ");
}

/** @param {EventSummary} event */
export function progressText({ status, round, planned_rounds }) {
  if (status === "over") return t("Finished");
  if (status === "open") return t("Not started");
  return t("Round {round} of {rounds}", { round, rounds: planned_rounds });
}

/** @param {number | null} value */
export function numberText(value) {
  return value === null ? "–" : value.toLocaleString(language, { useGrouping: false });
}

/**
 * What each side scored, with + and − for a forfeit.
 * @param {string} result which may also be a forfeit as `corrected_from` has it
 * @param {boolean} isForfeit
 */
export function marksOf(result, isForfeit = false) {
  if (result === "1/2-1/2") return ["½", "½"];
  const marks = result.length === 2 ? [...result] : result.split("-");
  if (!isForfeit && result.length > 2) return marks;
  return marks.map((mark) => ("1+".includes(mark) ? "+" : "−"));
}

/** @param {BoardView} board */
export function resultText({ result, forfeit, second }) {
  if (!result) return "";
  const [own, theirs] = marksOf(result, forfeit);
  return second ? `${own} : ${theirs}` : own;
}

/** @param {BoardView} board */
export function remarkText({ corrected_from, forfeit }) {
  const was = corrected_from && marksOf(corrected_from).join(" : ");
  const remarks = [forfeit && t("Forfeit"), was && t("Corrected from {result}", { result: was })];
  return remarks.filter(Boolean).join(" · ");
}
