// The graph of winning chances. Pressing it, or dragging along it, moves the board.
import { byId, draw, html, svg } from "../dom.js";
import { t } from "../site.js";
import { chanceText, numbered } from "./wording.js";

/** @import { Review } from "./review.js" */

const RADII = { inaccuracy: 2.5, mistake: 3.5, blunder: 4.5 };
const INSET = 2; // per cent of the width, so that the last dot is whole

/** @param {Review} review */
export function setUpGraph(review) {
  const graph = byId("graph");
  const last = review.game.plies;
  const across = (/** @type {number} */ ply) => INSET + ((100 - 2 * INSET) * ply) / last;

  /** @param {number} ply */
  function goTo(ply) {
    review.go(review.steps[Math.min(Math.max(Math.round(ply), 0), last)]);
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    const { left, width } = graph.getBoundingClientRect();
    goTo((last * ((100 * (event.clientX - left)) / width - INSET)) / (100 - 2 * INSET));
  }
  graph.addEventListener("pointerdown", (event) => {
    graph.setPointerCapture(event.pointerId);
    follow(event);
  });
  graph.addEventListener("pointermove", (event) => {
    if (graph.hasPointerCapture(event.pointerId)) follow(event);
  });
  graph.addEventListener("keydown", (event) => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    goTo(review.current.ply + way);
  });

  review.draws(() => {
    if (!review.report) return;
    draw(graph, drawing(review, review.report.chances, across));
    graph.hidden = false;
    const { ply } = review.current;
    const move = ply ? numbered(review, review.steps[ply]) : t("Starting position");
    const chance = `${review.words.sides.first} ${chanceText(review, ply, "first")}`;
    graph.setAttribute("aria-valuenow", `${ply}`);
    graph.setAttribute("aria-valuetext", `${move}, ${chance}`);
  });
}

/**
 * The area stretches with the page, and the dots over it stay round.
 * @param {Review} review
 * @param {number[]} chances
 * @param {(ply: number) => number} across
 */
function drawing(review, chances, across) {
  const cursor = `${across(review.current.ply)}%`;
  const down = chances.map((chance) => 50 + (50 - chance) * 0.88);
  const line = down.map((y, ply) => `L${across(ply)} ${y}`).join("");
  const area = svg`<path class="area" d="M0 100V${down[0]}${line}H100V100z"></path>`;
  const dots = review.mistakes.map(
    ({ ply, label }) =>
      svg`<circle class=${label} cx="${across(ply)}%" cy="${down[ply]}%"
        r=${RADII[label]}></circle>`,
  );
  return html`<svg aria-hidden="true">
    <svg viewBox="0 0 100 100" preserveAspectRatio="none">${area}</svg>
    <line class="level" x1="0" x2="100%" y1="50%" y2="50%"></line>
    <line class="cursor" x1=${cursor} x2=${cursor} y1="0" y2="100%"></line>
    ${dots}
  </svg>`;
}
