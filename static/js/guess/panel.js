// What "Guess the move" says at each turn, its buttons, and the moves so far.
import { moveText } from "../analysis/move-tree.js";
import { byId, draw, html, icon, repeat } from "../dom.js";
import { games, t } from "../site.js";

/** @import { Drill } from "./drill.js" */

/**
 * @param {Drill} drill
 * @param {() => void} restart
 */
export function drawPanel(drill, restart) {
  const [tone, headline, detail] = words(drill);
  const [done, total] = progress(drill);
  const count = drill.syllabus.hasEveryLine
    ? t("Lines: {done} / {total}", { done, total })
    : `${done} / ${total}`;
  draw(
    byId("prompt"),
    html`<p class=${tone}><strong>${headline}</strong><small>${count}</small></p>
      <p class="detail">${detail}</p>`,
  );
  Object.assign(byId("done", HTMLProgressElement), { max: total || 1, value: done });
  drawActions(drill, restart);
  drawMoves(drill);
}

/** @param {Drill} drill */
function progress({ syllabus, questions, current }) {
  const { hasEveryLine, ends, waiting } = syllabus;
  if (hasEveryLine) return [ends.length - waiting.length, ends.length];
  const passed = new Set(current.path.slice(0, -1));
  return [questions.filter((step) => step && passed.has(step)).length, questions.length];
}

/**
 * @param {Drill} drill
 * @returns {[tone: string, headline: string, detail: string]}
 */
function words({ game, phase, said, syllabus, missed, questions, start, isHinted, tried }) {
  const side = games[game].sides[syllabus.side];
  const [move, note] = [said?.step ? moveText(game, said.step) : "", said?.step?.comment ?? ""];
  if (syllabus.ends.length === 0) {
    return ["", t("{side} has no move to guess", { side }), t("Choose the other side.")];
  }
  if (phase === "finished") {
    const score = { found: questions.length - missed.size, count: questions.length };
    return syllabus.hasEveryLine
      ? ["good", t("You know every line"), note]
      : [
          "good",
          t("That was the last one"),
          t("Found at the first try: {found} of {count}", score),
        ];
  }
  if (phase === "between") {
    return missed.size > 0
      ? ["", t("The line ends here"), t("It will come again, until you play it without a slip.")]
      : ["good", t("You know this line"), note];
  }
  const task = t("Find {side}'s move", { side });
  if (isHinted && !tried) return ["", task, t("Move the piece in the circle.")];
  if (!said) return ["", task, start.parent ? "" : start.comment];
  const onward = note || t("Now find the next one.");
  /** @type {Record<string, [string, string, string]>} */
  const texts = {
    right: ["good", t("Yes, {move}", { move }), onward],
    shown: ["", t("The move is {move}", { move }), onward],
    wrong: ["bad", t("That is not the move"), t("Try another.")],
    warned: ["bad", t("The notes warn against {move}", { move }), note || t("Try another.")],
    aside: ["", t("{move} is in the notes", { move }), t("The main line has another move.")],
    known: ["", t("{move} is right too", { move }), t("You know that line. Find the other move.")],
  };
  return texts[said.verdict];
}

/**
 * @param {Drill} drill
 * @param {() => void} restart
 */
function drawActions(drill, restart) {
  /** @type {Record<string, [picture: string, name: string, act: () => void]>} */
  const actions = {
    hint: ["lightbulb", t("Hint"), () => drill.hint()],
    show: ["eye", t("Show the answer"), () => drill.show()],
    next: ["arrow-right", t("Next line"), () => drill.nextLine()],
    again: ["rotate-ccw", t("Start again"), restart],
  };
  const { phase } = drill;
  const offered =
    phase === "between" ? ["next"] : phase === "finished" ? ["again"] : ["hint", "show"];
  const row = byId("actions");
  const hadFocus = row.contains(document.activeElement);
  const button = (/** @type {string} */ key) => {
    const [picture, name, act] = actions[key];
    return html`<button type="button" class=${offered.length === 1 ? "primary" : ""}
      aria-disabled=${phase === "waiting"}
      @click=${() => drill.phase === "waiting" || act()}>${icon(picture)}${name}</button>`;
  };
  draw(
    row,
    repeat(offered, (key) => key, button),
  );
  if (hadFocus && offered.length === 1) row.querySelector("button")?.focus({ preventScroll: true });
}

/** @param {Drill} drill */
function drawMoves({ game, current, missed, answer, syllabus }) {
  // The note on the other side's last move may give the answer away.
  const secret = answer && current.position.turn === syllabus.side ? current : null;
  const moves = current.path.slice(1).map((step, index) => {
    const comment = step === secret ? "" : step.comment;
    const text = moveText(game, step, index === 0 || Boolean(step.parent?.comment));
    return html`<b class=${step.parent && missed.has(step.parent) ? "missed" : ""}>${text}</b>
      ${comment ? html`<span>${comment}</span>` : null} `;
  });
  draw(byId("so-far"), moves.length > 0 ? moves : t("Play the move on the board, or type it."));
  byId("moves-scroller").scrollTop = byId("moves-scroller").scrollHeight;
}
