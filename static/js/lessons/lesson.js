// One rule's small board. The server judges every move, and plays the other side.

import { rulingText, viewOf } from "../analysis/positions.js";
import { api } from "../api.js";
import { soundMove } from "../board/announcing.js";
import { Board } from "../board/board.js";
import { endsOf } from "../board/geometry.js";
import { all, update } from "../dom.js";
import { games, t } from "../site.js";

/** @import { Playable } from "../analysis/positions.js" */
/** @import { Renderer } from "../board/renderers.js" */

/**
 * @typedef {object} Progress
 * @property {{move: string, position: Playable}[]} steps the learner's last move, and the reply
 * @property {"open" | "done" | "missed"} status
 * @property {string | null} hint null once they have left the known solution
 * @property {string[]} prey
 */

const REPLY_MS = 400;

/**
 * @param {HTMLElement} section
 * @param {string} game
 * @param {Renderer} renderer
 * @param {Progress} start
 * @param {() => void} onDone
 */
export function setUpLesson(section, game, renderer, start, onDone) {
  const [element, status, hint, again] = all(".board, .status, .feedback button", section);
  /** @type {string[]} */
  let moves = [];
  let progress = start;
  let wantsHint = false;
  let replyTimer = 0;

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
   * @param {string} text
   * @param {string} tone
   */
  function say(text, tone = "") {
    update(status, text);
    status.className = `status ${tone}`;
  }

  function settle() {
    board.show(view());
    const ruling = rulingText(game, progress.steps[progress.steps.length - 1].position);
    if (progress.status === "done") say(ruling || t("Well done!"), "good");
    else if (progress.status === "missed") say(t("That is legal, but not the task."), "urgent");
    else say(ruling || t("Your turn"), ruling && "urgent");
    again.classList.toggle("primary", progress.status === "missed");
    again.toggleAttribute("disabled", moves.length === 0);
  }

  /** @param {string} move */
  async function play(move) {
    const before = moves;
    const asked = { game, lesson: section.dataset.lesson, moves: [...moves, move] };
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
    if (progress.status === "done") onDone();
    board.show(view(0));
    replyTimer = setTimeout(settle, progress.steps.length > 1 ? REPLY_MS : 0);
  }

  function restart() {
    clearTimeout(replyTimer);
    [progress, moves] = [start, []];
    settle();
  }

  const board = new Board(element, renderer, games[game], view(), { onMove: play, onCancel() {} });
  again.addEventListener("click", restart);
  hint.addEventListener("click", () => {
    wantsHint = true;
    if (!progress.hint) restart();
    board.show(view());
    const [from, to] = endsOf(`${progress.hint}`);
    say(t("Follow the arrow, from {from} to {to}.", { from, to }));
  });
  addEventListener("preferences", () => board.show(view()));
  settle();
}
