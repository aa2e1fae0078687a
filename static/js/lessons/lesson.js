// One rule's small board. The server judges every move, and plays the other side.

import { rulingText, viewOf } from "../analysis/positions.js";
import { api } from "../api.js";
import { narrator, soundMove } from "../board/announcing.js";
import { Board } from "../board/board.js";
import { endsOf } from "../board/geometry.js";
import { all, draw, html } from "../dom.js";
import { flourish } from "../flourish.js";
import { games, t } from "../site.js";

/** @import { LessonProgress } from "../wire.js" */
/** @import { Content } from "../dom.js" */
/** @import { Renderer } from "../board/renderers.js" */

const REPLY_MS = 400;

/**
 * @param {HTMLElement} section
 * @param {string} game
 * @param {Renderer} renderer
 * @param {LessonProgress} start
 * @param {() => void} onDone
 */
export function setUpLesson(section, game, renderer, start, onDone) {
  const [frame, status, hint, again] = all(".board, .status, .feedback button", section);
  /** @type {string[]} */
  let moves = [];
  let progress = start;
  let wantsHint = false;
  let wasHinted = false;
  let replyTimer = 0;
  const narrate = narrator(games[game], renderer);

  /**
   * @param {number} index of the step to show
   * @param {string | null} sent
   */
  function view(index = progress.steps.length - 1, sent = null) {
    const { move, position } = progress.steps[index];
    const isOwnTurn = progress.status === "open" && index === progress.steps.length - 1 && !sent;
    const showsHint = isOwnTurn && (wantsHint || "guided" in section.dataset);
    return {
      ...viewOf(renderer, position, move, sent),
      movable: isOwnTurn ? position.turn : null,
      hint: showsHint ? progress.hint : null,
      fainter: progress.prey.map((square) => square + square),
    };
  }

  /**
   * @param {Content} text
   * @param {string} tone
   */
  function say(text, tone = "") {
    draw(status, text);
    status.className = `status ${tone}`;
  }

  function settle() {
    board.show(view());
    const [step, before] = [...progress.steps].reverse();
    if (before || moves.length === 0) narrate(step, before);
    const ruling = rulingText(game, progress.steps[progress.steps.length - 1].position);
    if (progress.status === "done") say(ruling || t("Well done!"), "good");
    else if (progress.status === "missed") say(t("That is legal, but not the task."), "urgent");
    else say(ruling || t("Your turn"), ruling && "urgent");
    again.classList.toggle("primary", progress.status === "missed");
    // Not `disabled`, which would take the focus from whoever has just pressed it.
    again.setAttribute("aria-disabled", `${moves.length === 0}`);
  }

  /** @param {string} move */
  async function play(move) {
    const [before, from] = [moves, progress.steps.at(-1)];
    const asked = {
      game,
      lesson: section.dataset.lesson,
      moves: [...moves, move],
      hinted: wasHinted,
    };
    board.show(view(undefined, move));
    try {
      const reply = await api("lessons", asked);
      if (moves !== before) return; // they have started again meanwhile
      [progress, moves, wantsHint] = [reply, asked.moves, false];
    } catch (error) {
      board.show(view());
      return say(/** @type {Error} */ (error).message, "bad");
    }
    soundMove(progress.steps[0].position);
    narrate(progress.steps[0], from);
    if (progress.status === "done") {
      flourish(frame);
      onDone();
    }
    board.show(view(0));
    replyTimer = setTimeout(settle, progress.steps.length > 1 ? REPLY_MS : 0);
  }

  function restart() {
    clearTimeout(replyTimer);
    [progress, moves] = [start, []];
    settle();
  }

  const board = new Board(frame, renderer, games[game], view(), { onMove: play, onCancel() {} });
  again.addEventListener("click", restart);
  hint.addEventListener("click", () => {
    wantsHint = wasHinted = true;
    if (!progress.hint) restart();
    board.show(view());
    const [from, to] = endsOf(`${progress.hint}`);
    const squares = t("From {from} to {to}.", { from, to }); // for a screen reader alone
    say(html`${t("Follow the arrow.")} <span class="visually-hidden">${squares}</span>`);
  });
  addEventListener("preferences", () => board.show(view()));
  settle();
  // Not before, or a screen reader would begin the page with "Your turn" for every lesson.
  requestAnimationFrame(() => status.setAttribute("role", "status"));
}
