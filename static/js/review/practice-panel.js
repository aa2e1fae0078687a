// What "Try again" says at each turn, and the buttons that it offers.
import { byId, draw, html, repeat } from "../dom.js";
import { t } from "../site.js";
import { notated, numbered } from "./wording.js";

/** @import { Phase, Practice } from "./practice.js" */

/** @type {Record<Phase, string[]>} */
const ACTIONS = {
  asking: ["show", "leave"],
  checking: ["show", "leave"],
  wrong: ["retry", "show", "leave"],
  right: ["next", "leave"],
  shown: ["next", "leave"],
  finished: ["leave"],
};

/** @type {Record<string, string>} */
const NAMES = {
  retry: t("Try again"),
  show: t("Show the answer"),
  next: t("Continue"),
  leave: t("Done"),
};

/** @param {Practice} practice */
export function drawPractice(practice) {
  const { review, phase, index, plies } = practice;
  byId("practice").hidden = !review.exercise;
  if (!review.exercise) return;
  const [headline, detail] = texts(practice)[phase];
  const count = html`<small class="aside">${index + 1} / ${plies.length}</small>`;
  const heading = html`<p class="heading ${phase}"><strong>${headline}</strong>${count}</p>`;
  draw(byId("practice-text"), heading, html`<p>${detail}</p>`);

  const row = byId("practice-actions");
  const hadFocus = row.contains(document.activeElement);
  const button = (/** @type {string} */ action) => {
    const style = action === "retry" || action === "next" ? "primary" : "";
    return html`<button class=${style} data-action=${action}>${NAMES[action]}</button>`;
  };
  draw(
    row,
    repeat(ACTIONS[phase], (action) => action, button),
  );
  if (hadFocus) row.querySelector("button")?.focus({ preventScroll: true });
}

/**
 * @param {Practice} practice
 * @returns {Record<Phase, [headline: string, detail: string]>}
 */
function texts({ review, side, ply, plies, tried, stumbles }) {
  const [move, reply] = tried.map(({ position }) => notated(review, position.written));
  const best = notated(review, review.gradeOf(ply)?.best_written);
  const task = t("Find a better move for {side}", { side: review.words.sides[side] });
  const played = t("In the game: {move}", { move: numbered(review, review.steps[ply]) });
  const answer = t("The best move is {move}", { move: best });
  const refutation = reply ? t("The reply would be {move}", { move: reply }) : "";
  const score = { found: plies.length - stumbles.size, count: plies.length };
  return {
    asking: [task, played],
    checking: [task, t("Checking your move…")],
    wrong: [t("There is a better move than {move}", { move }), refutation],
    right: [t("{move} is a good move", { move }), move === best ? t("The best move.") : answer],
    shown: [answer, played],
    finished: [t("That was the last one"), t("Found at the first try: {found} of {count}", score)],
  };
}
