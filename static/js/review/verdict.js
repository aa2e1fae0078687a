// What the review says of the move being shown: for a fault, why, and the two lines.
import { verdict } from "../describe.js";
import { byId, el, update } from "../dom.js";
import { toastError } from "../messages.js";
import { t } from "../site.js";
import { practiceButton } from "./practice.js";
import { badge, chanceText, LABELS, notated, numbered, sentence, turnOf } from "./wording.js";

/** @import { Grade, Step, Study } from "./study.js" */

/** @param {Study} study */
export function setUpVerdict(study) {
  const panel = byId("verdict");
  const stepsShown = () => {
    const lines = study.lines.get(study.current.ply);
    return [...(lines?.better ?? []), ...(lines?.answer ?? [])];
  };
  const buttons = () => [...panel.querySelectorAll(".line button")];
  panel.addEventListener("click", (event) => {
    const index = buttons().indexOf(/** @type {Element} */ (event.target));
    if (index >= 0) study.go(stepsShown()[index]);
  });

  let asked = 0;
  study.draws(() => {
    panel.hidden = Boolean(study.exercise);
    if (study.exercise) return;
    const { ply } = study.current;
    const grade = study.gradeOf(ply);
    if (grade?.label && !study.lines.has(ply) && ply !== asked)
      study.linesOf(ply).then(() => study.redraw(), toastError);
    asked = grade ? ply : 0;

    // The mark is set apart from the text, so that stepping along a line keeps the focus.
    for (const button of buttons()) button.removeAttribute("aria-current");
    update(panel, ...(grade ? gradeText(study, ply, grade) : overview(study)));
    const current = buttons()[stepsShown().indexOf(study.current)];
    current?.setAttribute("aria-current", "true");
    if (current instanceof HTMLElement) current.parentElement?.scroll(current.offsetLeft - 120, 0);
  });
}

/** @param {Study} study */
function overview(study) {
  const { game, ownSides, report } = study;
  const side = ownSides.length === 1 ? ownSides[0] : null;
  const result = game.outcome && verdict(game, game.outcome, side);
  const advice = report
    ? t("Step through the moves, or press the graph.")
    : t("The review goes on if you leave this page.");
  return [
    result &&
      el("p", { class: "heading" }, el("strong", {}, result.headline), el("small", {}, result.why)),
    el("p", { class: "muted" }, advice),
    side && practiceButton(study, side),
  ];
}

/**
 * @param {Study} study
 * @param {number} ply
 * @param {Grade} grade
 */
function gradeText(study, ply, { label, best, best_written, side, why }) {
  const step = study.steps[ply];
  const lines = study.lines.get(ply);
  const [before, after] = [ply - 1, ply].map((each) => chanceText(study, each, side));
  const chances = `${study.words.sides[side]} ${label ? `${before} → ` : ""}${after}`;
  const heading = el(
    "p",
    { class: "heading" },
    label && badge(label),
    el("strong", {}, numbered(study, step)),
    el("small", { class: "aside", title: t("Winning chances") }, chances),
  );
  if (!label)
    return [heading, el("p", {}, best === step.move ? t("The best move.") : t("No fault."))];
  return [
    heading,
    el("p", {}, `${LABELS[label].name}. ${sentence(study, why)}`),
    line(study, t("Better"), lines?.better) ??
      el("p", { class: "line" }, el("span", {}, t("Better")), notated(study, best_written)),
    line(study, t("Reply"), lines?.answer),
  ];
}

/**
 * @param {Study} study
 * @param {string} name
 * @param {Step[]} steps
 */
function line(study, name, steps = []) {
  const buttons = steps.map((step, index) => {
    const hasNumber = index === 0 || turnOf(step).side === "first";
    return el(
      "button",
      {},
      hasNumber ? numbered(study, step) : notated(study, step.position.written),
    );
  });
  return steps.length ? el("p", { class: "line" }, el("span", {}, name), ...buttons) : null;
}
