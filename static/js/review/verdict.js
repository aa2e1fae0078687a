// What the review says of the move being shown: for a fault, why, and the two lines.
import { verdict } from "../describe.js";
import { all, byId, el, update } from "../dom.js";
import { toastError } from "../messages.js";
import { t } from "../site.js";
import { practiceButton } from "./practice.js";
import { badge, chanceText, LABELS, notated, numbered, sentence, turnOf } from "./wording.js";

/** @import { Grade, Step, Review } from "./review.js" */

/** @param {Review} review */
export function setUpVerdict(review) {
  const panel = byId("verdict");
  const stepsShown = () => {
    const lines = review.lines.get(review.current.ply);
    return [...(lines?.better ?? []), ...(lines?.answer ?? [])];
  };
  const buttons = () => [...panel.querySelectorAll(".line button")];
  panel.addEventListener("click", (event) => {
    const index = buttons().indexOf(/** @type {Element} */ (event.target));
    if (index >= 0) review.go(stepsShown()[index]);
  });

  let asked = 0;
  review.draws(() => {
    panel.hidden = Boolean(review.exercise);
    if (review.exercise) return;
    const { ply } = review.current;
    const grade = review.gradeOf(ply);
    if (grade?.label && !review.lines.has(ply) && ply !== asked)
      review.linesOf(ply).then(() => review.redraw(), toastError);
    asked = grade ? ply : 0;

    // The mark is set apart from the text, so that stepping along a line keeps the focus.
    for (const button of buttons()) button.removeAttribute("aria-current");
    update(panel, ...(grade ? gradeText(review, ply, grade) : overview(review)));
    const said = all("p:not(.line)", panel).flatMap((part) => [...part.childNodes]);
    update(byId("spoken"), said.map((node) => node.textContent).join(" "));
    const current = buttons()[stepsShown().indexOf(review.current)];
    current?.setAttribute("aria-current", "true");
    if (current instanceof HTMLElement) current.parentElement?.scroll(current.offsetLeft - 120, 0);
  });
}

/** @param {Review} review */
function overview(review) {
  const { game, ownSides, report } = review;
  const side = ownSides.length === 1 ? ownSides[0] : null;
  const result = game.outcome && verdict(game, game.outcome, side);
  const advice = report
    ? t("Step through the moves, or press the graph.")
    : t("The review goes on if you leave this page.");
  return [
    result &&
      el("p", { class: "heading" }, el("strong", {}, result.headline), el("small", {}, result.why)),
    el("p", { class: "muted" }, advice),
    side && practiceButton(review, side),
  ];
}

/**
 * @param {Review} review
 * @param {number} ply
 * @param {Grade} grade
 */
function gradeText(review, ply, { label, best, best_written, side, why }) {
  const step = review.steps[ply];
  const lines = review.lines.get(ply);
  const [before, after] = [ply - 1, ply].map((each) => chanceText(review, each, side));
  const chances = `${review.words.sides[side]} ${label ? `${before} → ` : ""}${after}`;
  const heading = el(
    "p",
    { class: "heading" },
    label && badge(label),
    el("strong", {}, numbered(review, step)),
    el("small", { class: "aside", title: t("Winning chances") }, chances),
  );
  if (!label)
    return [heading, el("p", {}, best === step.move ? t("The best move.") : t("No fault."))];
  return [
    heading,
    el("p", {}, `${LABELS[label].name}. ${sentence(review, why)}`),
    line(review, t("Better"), lines?.better) ??
      el("p", { class: "line" }, el("span", {}, t("Better")), notated(review, best_written)),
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
    return el(
      "button",
      index ? { tabindex: "-1" } : {}, // the arrow keys step along it
      hasNumber ? numbered(review, step) : notated(review, step.position.written),
    );
  });
  return steps.length ? el("p", { class: "line" }, el("span", {}, name), ...buttons) : null;
}
