// Shows what the engine thinks: its lines, the evaluation bar and the arrows.
import { winnerOf } from "../describe.js";
import { byId, el, update } from "../dom.js";
import { t } from "../site.js";

/** @import { Playable } from "./positions.js" */
/** @import { Study } from "./study.js" */

/**
 * @typedef {object} Line
 * @property {string} move its first
 * @property {string[]} written
 * @property {number} score for the first player, in hundredths of a pawn
 * @property {number} chance of the first player's winning, from 0 to 100
 * @property {number | null} mate in how many moves, for the side that the score favours
 */

/** @typedef {{depth: number, lines: Line[], done: boolean, message?: string}} Answer */

/**
 * @param {Study} study
 * @param {Answer | null} answer null when nothing is being asked
 * @param {boolean} isOn
 */
export function showAnswer(study, answer, isOn) {
  const { position } = study.current;
  const lines = answer?.lines ?? [];
  // The rows stay while their text changes, so that a press or the focus is not lost.
  const list = byId("lines");
  while (list.children.length > lines.length) list.lastElementChild?.remove();
  lines.forEach((line, rank) => {
    const row = list.children[rank] ?? list.appendChild(emptyRow(study, rank));
    const [score, moves] = row.querySelectorAll("span");
    update(score, scoreText(line));
    score.dataset.side = line.score < 0 ? "second" : "first";
    update(moves, numbered(position, line.written));
  });
  list.hidden = !answer || Boolean(answer.message);

  const depth = answer?.depth ? t("Depth {depth}", { depth: answer.depth }) : "";
  update(byId("progress"), depth || (answer && !answer.done && !answer.message && t("Thinking…")));
  update(byId("engine-note"), answer?.message);
  update(byId("deeper"), lines.length > 0 ? t("Go deeper") : t("Try again"));
  byId("deeper").hidden = !answer?.done;

  const share = shareOf(position, lines[0]);
  byId("gauge").classList.toggle("off", !isOn || Boolean(answer?.message));
  if (share !== null) byId("gauge").style.setProperty("--share", `${100 * share}%`);
  study.advice = lines.map(({ move }) => move);
  study.redraw("look");
}

/**
 * @param {Study} study
 * @param {number} rank
 */
function emptyRow(study, rank) {
  const button = el("button", {}, el("span", { class: "score" }), " ", el("span"));
  button.addEventListener("click", () => study.play(study.advice[rank]));
  return el("li", {}, button);
}

/** @param {Line} line */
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
 * @param {Line | undefined} best
 */
function shareOf({ outcome }, best) {
  if (outcome) return { first: 1, second: 0, draw: 0.5 }[winnerOf(outcome) ?? "draw"];
  return best ? best.chance / 100 : null;
}
