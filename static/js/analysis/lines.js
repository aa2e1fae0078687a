// Shows what the engine thinks: its lines, the evaluation bar and the arrows.
import { winnerOf } from "../describe.js";
import { byId, draw, html } from "../dom.js";
import { t } from "../site.js";

/** @import { Answer, EngineLine, Playable, Stopped } from "../wire.js" */
/** @import { Study } from "./study.js" */

/**
 * @param {Study} study
 * @param {(Answer & Partial<Stopped>) | null} answer null when nothing is being asked
 * @param {boolean} isOn
 */
export function showAnswer(study, answer, isOn) {
  const { position } = study.current;
  const lines = answer?.lines ?? [];
  const rows = lines.map((line) => {
    const side = line.score < 0 ? "second" : "first";
    const score = html`<span class="score" data-side=${side}>${scoreText(line)}</span>`;
    const moves = html`<span>${numbered(position, line.written)}</span>`;
    return html`<li><button @click=${() => study.play(line.move)}>${score} ${moves}</button></li>`;
  });
  draw(byId("lines"), rows);
  byId("lines").hidden = !answer || Boolean(answer.message);

  const depth = answer?.depth ? t("Depth {depth}", { depth: answer.depth }) : "";
  draw(
    byId("progress"),
    depth || (answer && !answer.done && !answer.message ? t("Thinking…") : ""),
  );
  draw(byId("engine-note"), answer?.message);
  draw(byId("deeper"), lines.length > 0 ? t("Go deeper") : t("Try again"));
  byId("deeper").hidden = !answer?.done;

  const share = shareOf(position, lines[0]);
  byId("gauge").classList.toggle("off", !isOn || Boolean(answer?.message));
  if (share !== null) byId("gauge").style.setProperty("--share", `${100 * share}%`);
  study.advice = lines.map(({ move }) => move);
  study.redraw("look");
}

/** @param {EngineLine} line */
function scoreText({ score, mate }) {
  const sign = score < 0 ? "−" : "+";
  if (mate !== null) return `${sign}#${mate}`;
  const pawns = Math.min(Math.abs(score) / 100, 99).toFixed(1);
  return pawns === "0.0" ? pawns : sign + pawns;
}

/**
 * @param {Playable} position
 * @param {string[]} written
 */
function numbered({ turn, number }, written) {
  const skipped = turn === "first" ? 0 : 1;
  const words = written.map((move, index) => {
    const ply = index + skipped;
    return ply % 2 ? move : `${number + ply / 2}. ${move}`;
  });
  return `${skipped ? `${number}… ` : ""}${words.join(" ")}`;
}

/**
 * The first player's part of the bar, if it is known.
 * @param {Playable} position
 * @param {EngineLine | undefined} best
 */
function shareOf({ outcome }, best) {
  if (outcome) return { first: 1, second: 0, draw: 0.5 }[winnerOf(outcome) ?? "draw"];
  return best ? best.chance / 100 : null;
}
