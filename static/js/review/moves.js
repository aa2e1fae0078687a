// The game's moves with their marks, and the toolbar that steps through them.
import { byId } from "../dom.js";
import { MoveList } from "../move-list.js";
import { setUpStepping, showOpening } from "../stepping.js";
import { badge, luckMark } from "./wording.js";

/** @import { Review } from "./review.js" */

/** @param {Review} review */
export function setUpMoves(review) {
  const { game, steps } = review;
  const list = new MoveList(game.game, (ply) => review.go(steps[ply]));
  const enableButtons = setUpStepping(
    {
      "to-start": () => steps[0],
      back: () => review.current.previous ?? review.current,
      forward: () => review.current.next ?? review.current,
      "to-end": () => steps[game.plies],
    },
    (step) => review.go(step),
  );
  byId("flip").addEventListener("click", () => {
    review.flipped = !review.flipped;
    review.redraw();
  });

  /** @param {number} ply */
  function markOf(ply) {
    const { label, luck } = review.gradeOf(ply) ?? {};
    return [label && badge(label), luckMark(luck)];
  }

  review.draws(() => {
    const { ply } = review.current;
    enableButtons(review.current);
    showOpening(game.history.slice(0, ply + 1));
    list.show(game.history, ply, review.report ? markOf : undefined);
    byId("analyse", HTMLAnchorElement).search = `${"id" in game ? `id=${game.id}&` : ""}ply=${ply}`;
  });
}
