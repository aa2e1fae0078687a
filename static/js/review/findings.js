// Each side's accuracy and count of mistakes, and the list of the mistakes.
import { SIDES } from "../describe.js";
import { byId, draw, html, nothing } from "../dom.js";
import { t } from "../site.js";
import { practiceButton } from "./practice.js";
import { badge, LABELS, luckText, notated, numbered, sentence } from "./wording.js";

/** @import { Side } from "../wire.js" */
/** @import { Content } from "../dom.js" */
/** @import { Label, Review } from "./review.js" */

/** @param {Review} review */
export function setUpFindings(review) {
  const list = byId("mistake-list");
  list.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button) return;
    review.go(review.steps[Number(button.value)]);
    scrollTo(0, 0); // on a phone the board is above
  });

  review.draws(() => {
    draw(
      byId("accuracies"),
      SIDES.map((side) => player(review, side)),
    );
    byId("summary").hidden = !review.report;
    byId("mistakes").hidden = !review.report || Boolean(review.exercise); // it holds the answers
    draw(byId("summary"), counts(review), practiceButtons(review));

    draw(
      list,
      review.mistakes.map((mistake) => html`<li>${mistakeButton(review, mistake)}</li>`),
    );
  });
}

/**
 * @param {Review} review
 * @param {Side} side
 */
function dot(review, side) {
  const name = review.words.sides[side];
  return html`<span class="side-dot" data-side=${side} role="img" aria-label=${name}></span>`;
}

/**
 * @param {Review} review
 * @param {Side} side
 */
function player(review, side) {
  const name = html`<div class="name"><strong>${review.nameOf(side)}</strong></div>`;
  return html`<div class="player">
    ${dot(review, side)}
    <div class="identity">${name}</div>
    ${
      review.report
        ? html`<span class="accuracy"
      title=${t("Accuracy")}>${accuracy(review, side)}</span>`
        : null
    }
  </div>`;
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
   * @param {Content[]} name
   * @param {(side: Side) => string} cell
   */
  const row = (name, cell) =>
    html`<tr>
      <th scope="row">${name}</th>
      ${SIDES.map((side) => html`<td>${cell(side)}</td>`)}
    </tr>`;
  const labelled = /** @type {Label[]} */ (Object.keys(LABELS)).map((label) => {
    const mistakes = review.mistakes.filter((mistake) => mistake.label === label);
    return row(
      [html`<span aria-hidden="true">${badge(label)}</span>`, LABELS[label].name],
      (side) => `${mistakes.filter((each) => each.side === side).length}`,
    );
  });
  const sides = SIDES.map((side) => html`<th scope="col">${review.words.sides[side]}</th>`);
  const luck = review.report?.luck;
  const note = t(
    "Moves are judged by what the player could know. Luck is the winning chance that covered pieces then gave or took.",
  );
  return html`<table><tbody>
    <tr><td></td>${sides}</tr>
    ${row([t("Accuracy")], (side) => accuracy(review, side))}
    ${labelled}
    ${luck ? row([t("Luck")], (side) => luckText(luck[side])) : null}
  </tbody></table>
  ${luck ? html`<p class="luck-note">${note}</p>` : null}`;
}

/** @param {Review} review */
function practiceButtons(review) {
  const sides = review.ownSides.length ? review.ownSides : SIDES;
  return html`<div class="actions">${sides.map((side) => practiceButton(review, side))}</div>`;
}

/**
 * @param {Review} review
 * @param {Review["mistakes"][number]} mistake
 */
function mistakeButton(review, { ply, label, side, best_written, why }) {
  const better = t("Better: {move}", { move: notated(review, best_written) });
  return html`<button value=${ply} aria-current=${ply === review.current.ply ? "true" : nothing}>
    ${badge(label)}
    <strong>${numbered(review, review.steps[ply])}</strong>
    <small>${better}</small>
    ${dot(review, side)}
    ${why ? html`<small class="why">${sentence(review, why)}</small>` : null}
  </button>`;
}
