// Each side's accuracy and count of faults, and the list of the faults.
import { playerName, SIDES } from "../describe.js";
import { all, byId, el, update } from "../dom.js";
import { t } from "../site.js";
import { practiceButton } from "./practice.js";
import { badge, LABELS, notated, numbered, sentence } from "./wording.js";

/** @import { Side } from "../types.js" */
/** @import { Label, Study } from "./study.js" */

/** @param {Study} study */
export function setUpFindings(study) {
  const list = byId("fault-list");
  list.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button) return;
    study.go(study.steps[Number(button.value)]);
    scrollTo(0, 0); // on a phone the board is above
  });

  study.draws(() => {
    update(byId("accuracies"), ...SIDES.map((side) => player(study, side)));
    byId("summary").hidden = !study.report;
    byId("faults").hidden = !study.report || Boolean(study.exercise); // it holds the answers
    update(byId("summary"), counts(study), practiceButtons(study));

    for (const button of all("button", list)) button.removeAttribute("aria-current");
    update(list, ...study.faults.map((fault) => el("li", {}, faultButton(study, fault))));
    list.querySelector(`[value="${study.current.ply}"]`)?.setAttribute("aria-current", "true");
  });
}

/**
 * @param {Study} study
 * @param {Side} side
 */
function dot(study, side) {
  const name = study.words.sides[side];
  return el("span", { class: "side-dot", "data-side": side, role: "img", "aria-label": name });
}

/**
 * @param {Study} study
 * @param {Side} side
 */
function player(study, side) {
  const name = el("div", { class: "name" }, el("strong", {}, playerName(study.game, side)));
  return el(
    "div",
    { class: "player" },
    dot(study, side),
    el("div", { class: "identity" }, name),
    study.report && el("span", { class: "accuracy", title: t("Accuracy") }, accuracy(study, side)),
  );
}

/**
 * @param {Study} study
 * @param {Side} side
 */
function accuracy({ report }, side) {
  const share = report?.accuracy[side] ?? null;
  return share === null ? "–" : `${Math.round(share)}%`;
}

/** @param {Study} study */
function counts(study) {
  /**
   * @param {(Node | string)[]} name
   * @param {(side: Side) => string} cell
   */
  const row = (name, cell) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, ...name),
      ...SIDES.map((side) => el("td", {}, cell(side))),
    );
  const labelled = /** @type {Label[]} */ (Object.keys(LABELS)).map((label) => {
    const faults = study.faults.filter((fault) => fault.label === label);
    const mark = badge(label);
    mark.ariaHidden = "true";
    return row(
      [mark, LABELS[label].name],
      (side) => `${faults.filter((each) => each.side === side).length}`,
    );
  });
  const sides = SIDES.map((side) => el("th", { scope: "col" }, study.words.sides[side]));
  return el(
    "table",
    {},
    el("tr", {}, el("td"), ...sides),
    row([t("Accuracy")], (side) => accuracy(study, side)),
    ...labelled,
  );
}

/** @param {Study} study */
function practiceButtons(study) {
  const sides = study.ownSides.length ? study.ownSides : SIDES;
  return el("div", { class: "actions" }, ...sides.map((side) => practiceButton(study, side)));
}

/**
 * @param {Study} study
 * @param {Study["faults"][number]} fault
 */
function faultButton(study, { ply, label, side, best_written, why }) {
  const better = t("Better: {move}", { move: notated(study, best_written) });
  return el(
    "button",
    { value: `${ply}` },
    badge(label),
    el("strong", {}, numbered(study, study.steps[ply])),
    el("small", {}, better),
    dot(study, side),
    why && el("small", { class: "why" }, sentence(study, why)),
  );
}
