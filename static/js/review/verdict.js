// What the review says of the move being shown: for a mistake, why, and the two lines.
import { verdict } from "../describe.js";
import { all, byId, draw, html, nothing } from "../dom.js";
import { toastError } from "../messages.js";
import { games, t } from "../site.js";
import { practiceButton } from "./practice.js";
import {
  badge,
  chanceText,
  LABELS,
  luckSentence,
  notated,
  numbered,
  sentence,
  turnOf,
} from "./wording.js";

/** @import { GradedMove, ReviewedRecord, Side } from "../wire.js" */
/** @import { Step, Review } from "./review.js" */

/** @param {Review} review */
export function setUpVerdict(review) {
  const panel = byId("verdict");
  let asked = 0;
  let { report } = review;
  review.draws(() => {
    panel.hidden = Boolean(review.exercise);
    if (review.exercise) return;
    const { ply } = review.current;
    const grade = review.gradeOf(ply);
    if (report !== review.report) [report, asked] = [review.report, 0];
    if (grade?.label && !review.lines.has(ply) && ply !== asked)
      review.linesOf(ply).then(() => review.redraw(), toastError);
    asked = grade ? ply : 0;

    draw(panel, grade ? gradeText(review, ply, grade) : overview(review));
    const said = all("p:not(.line)", panel).map((part) => part.textContent?.trim());
    draw(byId("spoken"), said.join(" ").replace(/\s+/g, " "));
    const [current] = all("[aria-current]", panel);
    current?.parentElement?.scroll(current.offsetLeft - 120, 0);
  });
}

/** @param {Review} review */
function overview(review) {
  const { game, ownSides, report } = review;
  const side = ownSides.length === 1 ? ownSides[0] : null;
  const result =
    "record" in game ? recordHeading(game) : game.outcome && verdict(game, game.outcome, side);
  const cut = t("The review ends before the record does, where the rules allow no more play.");
  const advice = report
    ? t("Step through the moves, or press the graph.")
    : t("The review goes on if you leave this page.");
  return [
    result &&
      html`<p class="heading result">
        <strong>${result.headline}</strong>
        <small>${result.why}</small>
      </p>`,
    html`<p class="muted">${advice}</p>`,
    "record" in game && game.is_cut ? html`<p class="muted">${cut}</p>` : null,
    side && practiceButton(review, side),
  ];
}

/** @param {ReviewedRecord} record */
function recordHeading(record) {
  const winner = { "1-0": "first", "0-1": "second" }[record.result];
  const side = winner && games[record.game].sides[/** @type {Side} */ (winner)];
  const undecided = record.result === "*" ? t("No result") : t("Draw");
  return { headline: side ? t("{side} won", { side }) : undecided, why: record.title };
}

/**
 * @param {Review} review
 * @param {number} ply
 * @param {GradedMove} grade
 */
function gradeText(review, ply, { label, best, best_written, side, why, expected, luck }) {
  const step = review.steps[ply];
  const lines = review.lines.get(ply);
  const [before, after] =
    expected?.map((chance) => `${Math.round(chance)}%`) ??
    [ply - 1, ply].map((each) => chanceText(review, each, side));
  const chances = `${review.words.sides[side]} ${label ? `${before} → ` : ""}${after}`;
  const heading = html`<p class="heading">
    ${label ? badge(label) : null}
    <strong>${numbered(review, step)}</strong>
    <small class="aside" title=${t("Winning chances")}>${chances}</small>
  </p>`;
  const praise = step.move?.startsWith(best) ? t("The best move.") : t("No mistake.");
  if (!label) return [heading, html`<p>${praise} ${luckSentence(luck)}</p>`];
  return [
    heading,
    html`<p>${LABELS[label].name}. ${sentence(review, why)} ${luckSentence(luck)}</p>`,
    line(review, t("Better"), lines?.better) ??
      html`<p class="line">
        <span>${t("Better")}</span>
        ${notated(review, best_written)}
      </p>`,
    line(review, t("Reply"), lines?.answer),
  ];
}

/**
 * @param {Review} review
 * @param {string} name
 * @param {Step[]} steps
 */
function line(review, name, steps = []) {
  const buttons = steps.map((step, index) => {
    const hasNumber = index === 0 || turnOf(step).side === "first";
    const text = hasNumber ? numbered(review, step) : notated(review, step.position.written);
    // The arrow keys step along it.
    return html`<button tabindex=${index ? -1 : nothing}
      aria-current=${step === review.current ? "true" : nothing}
      @click=${() => review.go(step)}>${text}</button>`;
  });
  return steps.length ? html`<p class="line"><span>${name}</span>${buttons}</p>` : null;
}
