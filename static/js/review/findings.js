// Each side's accuracy and count of faults, and the list of the faults.
import { playerName, SIDES } from "../describe.js";
import { all, byId, el, update } from "../dom.js";
import { t } from "../site.js";
import { practiceButton } from "./practice.js";
import { badge, LABELS, notated, numbered, sentence } from "./wording.js";

/** @import { Side } from "../types.js" */
/** @import { Label, Review } from "./review.js" */

/** @param {Review} review */
export function setUpFindings(review) {
  const list = byId("fault-list");
  list.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button) return;
    review.go(review.steps[Number(button.value)]);
    scrollTo(0, 0); // on a phone the board is above
  });

  review.draws(() => {
    update(byId("accuracies"), ...SIDES.map((side) => player(review, side)));
    byId("summary").hidden = !review.report;
    byId("faults").hidden = !review.report || Boolean(review.exercise); // it holds the answers
    update(byId("summary"), counts(review), practiceButtons(review));

    for (const button of all("button", list)) button.removeAttribute("aria-current");
    update(list, ...review.faults.map((fault) => el("li", {}, faultButton(review, fault))));
    list.querySelector(`[value="${review.current.ply}"]`)?.setAttribute("aria-current", "true");
  });
}

/**
 * @param {Review} review
 * @param {Side} side
 */
function dot(review, side) {
  const name = review.words.sides[side];
  return el("span", { class: "side-dot", "data-side": side, role: "img", "aria-label": name });
}

/**
 * @param {Review} review
 * @param {Side} side
 */
function player(review, side) {
  const name = el("div", { class: "name" }, el("strong", {}, playerName(review.game, side)));
  return el(
    "div",
    { class: "player" },
    dot(review, side),
    el("div", { class: "identity" }, name),
    review.report &&
      el("span", { class: "accuracy", title: t("Accuracy") }, accuracy(review, side)),
  );
}

/**
 * @param {Review} review
 * @param {Side} side
 */
function accuracy({ report }, side) {
  const share = report?.accuracy[side] ?? null;
  return share === null ? "–" : `${Math.round(share)}%`;
}

/** @param {Review} review */
function counts(review) {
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
    const faults = review.faults.filter((fault) => fault.label === label);
    const mark = badge(label);
    mark.ariaHidden = "true";
    return row(
      [mark, LABELS[label].name],
      (side) => `${faults.filter((each) => each.side === side).length}`,
    );
  });
  const sides = SIDES.map((side) => el("th", { scope: "col" }, review.words.sides[side]));
  return el(
    "table",
    {},
    el("tr", {}, el("td"), ...sides),
    row([t("Accuracy")], (side) => accuracy(review, side)),
    ...labelled,
  );
}

/** @param {Review} review */
function practiceButtons(review) {
  const sides = review.ownSides.length ? review.ownSides : SIDES;
  return el("div", { class: "actions" }, ...sides.map((side) => practiceButton(review, side)));
}

/**
 * @param {Review} review
 * @param {Review["faults"][number]} fault
 */
function faultButton(review, { ply, label, side, best_written, why }) {
  const better = t("Better: {move}", { move: notated(review, best_written) });
  return el(
    "button",
    { value: `${ply}` },
    badge(label),
    el("strong", {}, numbered(review, review.steps[ply])),
    el("small", {}, better),
    dot(review, side),
    why && el("small", { class: "why" }, sentence(review, why)),
  );
}
