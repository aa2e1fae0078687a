// The game's moves with their marks, and the toolbar that steps through them.
import { byId, el } from "../dom.js";
import { notationFor } from "../preferences.js";
import { scrollToMove, setUpStepping, showOpening } from "../stepping.js";
import { badge, notated, turnOf } from "./wording.js";

/** @import { Study } from "./study.js" */

/** @param {Study} study */
export function setUpMoves(study) {
  const { game, steps } = study;
  const list = byId("moves");
  const enableButtons = setUpStepping(
    {
      "to-start": () => steps[0],
      back: () => study.current.previous ?? study.current,
      forward: () => study.current.next ?? study.current,
      "to-end": () => steps[game.plies],
    },
    (step) => study.go(step),
  );
  list.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (button) study.go(steps[Number(button.value)]);
  });
  byId("flip").addEventListener("click", () => {
    study.flipped = !study.flipped;
    study.redraw();
  });

  let drawn = "";
  study.draws(() => {
    const look = `${notationFor(game.game)} ${Boolean(study.report)}`;
    if (look !== drawn) list.replaceChildren(...rows(study));
    drawn = look;
    const { ply } = study.current;
    const buttons = [...list.querySelectorAll("button")];
    buttons.forEach((button, index) => {
      button.ariaCurrent = index === ply - 1 ? "true" : null;
      button.tabIndex = index === Math.max(ply - 1, 0) ? 0 : -1;
    });
    enableButtons(study.current);
    showOpening(game.history.slice(0, ply + 1));
    scrollToMove(buttons[ply - 1]);
    byId("analyse", HTMLAnchorElement).search = `id=${game.id}&ply=${ply}`;
  });
}

/** @param {Study} study */
function rows(study) {
  /** @type {Map<string, HTMLElement>} */
  const byNumber = new Map();
  for (const step of study.steps.slice(1)) {
    const { side, number } = turnOf(step);
    const label = study.gradeOf(step.ply)?.label;
    const text = notated(study, step.position.written);
    const row = byNumber.get(number) ?? el("li", {}, el("span", { class: "number" }, number));
    row.append(
      el("button", { value: `${step.ply}`, "data-side": side }, text, label && badge(label)),
    );
    byNumber.set(number, row);
  }
  return byNumber.values();
}
