// What is said beside an exercise's board.
import { rulingText } from "../analysis/positions.js";
import { games, t } from "../site.js";

/** @import { Run } from "./run.js" */

/**
 * @param {Run} run
 * @param {{game: string, aim: string, hold: number}} exercise
 * @returns {[headline: string, detail: string, tone: string]}
 */
export function statusOf(run, { game, aim, hold }) {
  const { steps, latest, turns, status, hint } = run;
  const ruling = rulingText(game, steps[steps.length - 1].position);
  if (status === "shown") {
    return [t("This is one way to do it."), t("Step through it with the arrows."), ""];
  }
  if (run.sent || (run.isBusy && run.shown < steps.length - 1)) {
    return [aim, t("The computer is thinking…"), ""];
  }
  if (status === "done") return [t("Well done!"), ruling || t("You got there."), "good"];
  if (latest?.miss) {
    const causes = {
      result: ruling,
      "too-slow": t("That took too many moves. There is a quicker way."),
      material: t("You have lost too much."),
      "other-move": t("That is not the move."),
    };
    return [t("Not this time."), causes[latest.miss], "bad"];
  }
  if (hint) return [aim, t("Follow the arrow."), ""];
  if (ruling) return [aim, ruling, "urgent"];
  if (latest?.is_slipping) return [aim, t("The computer likes its chances now."), "urgent"];
  const side = t("{side} to play", { side: games[game].sides[run.start.position.turn] });
  const left = hold - turns.length;
  return [aim, left > 0 ? `${side} · ${t("Moves to go: {count}", { count: left })}` : side, ""];
}
