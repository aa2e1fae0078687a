// Sends a teacher's analysis board to her pupils' screens, and shows what they would play.
import { PASS } from "../board/geometry.js";
import { byId, draw, html, repeat } from "../dom.js";
import { clearError, showError } from "../forms.js";
import { ask } from "../polling.js";
import { notationFor, recall, remember } from "../preferences.js";
import { t } from "../site.js";

/** @import { AnswerGroup, ClassAnswers } from "../wire.js" */
/** @import { Study } from "../analysis/study.js" */
/** @import { Board } from "../board/board.js" */

const MOST_SHAPES = 100;
const TICK_MS = 1000;
const STILL_HERE_MS = 30_000; // the server takes down a board of which it hears nothing

/**
 * @param {Study} study
 * @param {Board} board
 */
export function setUpShowing(study, board) {
  const [panel, choice] = [byId("showing"), byId("shown-to", HTMLSelectElement)];
  // It goes on while she opens other games and records in this tab.
  const wanted = recall("showing", "sessionStorage").id;
  let isShowing = [...choice.options].some(({ value }) => value === wanted);
  if (isShowing) choice.value = wanted;
  /** @type {string | null} the position of the open question */
  let asked = null;
  /** @type {ClassAnswers | null} */
  let answers = null;
  let [sent, sentAt, isSending] = [isShowing ? "" : "null", 0, false];

  function frame() {
    const { position, move } = study.current;
    const asking = asked === position.fen;
    const shapes = board.shapes.drawn.slice(0, MOST_SHAPES); // the engine's would give answers away
    const { game, flipped } = study;
    const last_move = move && move !== PASS ? move : null;
    return { game, fen: position.fen, last_move, flipped, shapes, asking };
  }

  /** One request at a time, so that they arrive in order. */
  async function send() {
    const body = isShowing ? frame() : null;
    const isDue = isShowing && Date.now() - sentAt > STILL_HERE_MS;
    if (isSending || (JSON.stringify(body) === sent && !isDue)) return;
    isSending = true;
    try {
      await ask(`classes/${choice.value}/board${body ? "" : "/stop"}`, body ?? {});
      [sent, sentAt, isSending] = [JSON.stringify(body), Date.now(), false];
      clearError(panel);
      update();
    } catch (error) {
      isSending = false; // the next tick tries again
      showError(panel, error);
    }
  }

  async function fetchAnswers() {
    const question = asked;
    const reply = await ask(`classes/${choice.value}/answers`).catch(() => null);
    if (reply && reply.fen === question && isShowing) answers = reply;
    update();
  }

  /** @param {AnswerGroup} group */
  function row({ move, written, pupils }) {
    const isPlayable = study.current.position.fen === answers?.fen;
    return html`<li>
      <button type="button" ?disabled=${!isPlayable} @click=${() => study.play(move)}>
        ${written[notationFor(study.game)]}
      </button>
      ${names(t("Pupils: {count}", { count: pupils.length }), pupils)}
    </li>`;
  }

  function update() {
    const { fen, legal } = study.current.position;
    if (asked !== fen || !isShowing) asked = null;
    choice.disabled = isShowing || sent !== "null";
    byId("show-board").setAttribute("aria-pressed", `${isShowing}`);
    byId("ask-class").setAttribute("aria-pressed", `${asked !== null}`);
    byId("ask-class").hidden = !isShowing || legal.length === 0;
    const silent = answers?.silent ?? [];
    const list = html`<ul>${repeat(answers?.answers ?? [], ({ move }) => move, row)}</ul>
      ${names(t("No answer yet: {count}", { count: silent.length }), silent)}`;
    draw(byId("answers"), isShowing && answers ? list : null);
    panel.classList.toggle("has-answers", isShowing && answers !== null);
    send();
  }

  byId("show-board").addEventListener("click", () => {
    [isShowing, answers] = [!isShowing, null];
    remember("showing", isShowing ? { id: choice.value } : null, "sessionStorage");
    update();
  });
  byId("ask-class").addEventListener("click", () => {
    if (asked)
      fetchAnswers(); // those of the last second
    else answers = null;
    asked = asked ? null : study.current.position.fen;
    update();
  });
  study.draws(() => queueMicrotask(update)); // after the board has dropped its old arrows
  new MutationObserver(send).observe(board.shapes.layer, { childList: true, subtree: true });
  setInterval(() => (asked && !isSending ? fetchAnswers() : send()), TICK_MS);
}

/**
 * Folded, since this screen may be on the projector.
 * @param {string} summary
 * @param {string[]} pupils
 */
function names(summary, pupils) {
  return html`<details ?hidden=${pupils.length === 0}>
    <summary>${summary}</summary><small>${pupils.join(", ")}</small>
  </details>`;
}
