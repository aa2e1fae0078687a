// The game's moves with their marks, and the toolbar that steps through them.
import { byId, el } from "../dom.js";
import { notationFor } from "../preferences.js";
import { scrollToMove, setUpStepping, showOpening } from "../stepping.js";
import { badge, notated, turnOf } from "./wording.js";

/** @import { Review } from "./review.js" */

/** @param {Review} review */
export function setUpMoves(review) {
  const { game, steps } = review;
  const list = byId("moves");
  const enableButtons = setUpStepping(
    {
      "to-start": () => steps[0],
      back: () => review.current.previous ?? review.current,
      forward: () => review.current.next ?? review.current,
      "to-end": () => steps[game.plies],
    },
    (step) => review.go(step),
  );
  list.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (button) review.go(steps[Number(button.value)]);
  });
  byId("flip").addEventListener("click", () => {
    review.flipped = !review.flipped;
    review.redraw();
  });

  let drawn = "";
  review.draws(() => {
    const look = `${notationFor(game.game)} ${Boolean(review.report)}`;
    if (look !== drawn) list.replaceChildren(...rows(review));
    drawn = look;
    const { ply } = review.current;
    const buttons = [...list.querySelectorAll("button")];
    buttons.forEach((button, index) => {
      button.ariaCurrent = index === ply - 1 ? "true" : null;
      button.tabIndex = index === Math.max(ply - 1, 0) ? 0 : -1;
    });
    enableButtons(review.current);
    showOpening(game.history.slice(0, ply + 1));
    scrollToMove(buttons[ply - 1]);
    byId("analyse", HTMLAnchorElement).search = `id=${game.id}&ply=${ply}`;
  });
}

/** @param {Review} review */
function rows(review) {
  /** @type {Map<string, HTMLElement>} */
  const byNumber = new Map();
  for (const step of review.steps.slice(1)) {
    const { side, number } = turnOf(step);
    const label = review.gradeOf(step.ply)?.label;
    const text = notated(review, step.position.written);
    const row = byNumber.get(number) ?? el("li", {}, el("span", { class: "number" }, number));
    row.append(
      el("button", { value: `${step.ply}`, "data-side": side }, text, label && badge(label)),
    );
    byNumber.set(number, row);
  }
  return byNumber.values();
}
