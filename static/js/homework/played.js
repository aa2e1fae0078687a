// The dialog that shows what one pupil played in one task.

import { api } from "../api.js";
import { Board } from "../board/board.js";
import { loadRenderer } from "../board/renderers.js";
import { bareView } from "../board/views.js";
import { momentText } from "../describe.js";
import { byId, draw, element, html } from "../dom.js";
import { notationFor } from "../preferences.js";
import { games, t } from "../site.js";

/** @import { AssignmentView, PupilProgress, PupilWork, Reached, ShownTry } from "../wire.js" */

/**
 * @param {AssignmentView} assignment
 * @param {number} number of the task
 * @param {PupilProgress} pupil
 */
export async function showPlayed({ id, game, labels }, number, pupil) {
  /** @type {PupilWork} */
  const { fen, aim, tries, answer } = await api(`homework/${id}/${number}/pupils/${pupil.id}`);
  const renderer = await loadRenderer(game);
  const flipped = fen.split(" ")[1] !== "w";
  const frame = element(html`<div class="board" data-family=${games[game].family} inert></div>`);
  /** @type {Reached | undefined} */
  let shown;
  const view = () => ({
    ...bareView(renderer.geometry, shown?.position ?? { fen }, shown?.move),
    flipped,
  });

  /** @param {Reached} [step] */
  function lookAt(step) {
    shown = step;
    board.show(view());
    drawDialog();
  }

  /** @param {Reached} step */
  const move = (step) => html`<button type="button" class="repeats" aria-pressed=${step === shown}
    @click=${() => lookAt(step)}>${step.position.written?.[notationFor(game)] ?? step.move}</button>`;

  /** @param {ShownTry} made */
  function aTry({ what, at, steps, game_id }) {
    const names = {
      solved: t("Solved"),
      failed: t("Failed"),
      hinted: t("Took help"),
      "gave-up": t("Gave up"),
    };
    const when = momentText(at);
    const link = game_id && html`<a class="button" href="/g/${game_id}">${t("See the game")}</a>`;
    return html`<li>
      <p><strong>${names[what]}</strong> <small class="muted">${when}</small></p>
      <div class="try-moves">${steps.map(move)}${link}</div>
    </li>`;
  }

  function drawDialog() {
    const start = html`<button type="button" class="repeats" aria-pressed=${!shown}
      @click=${() => lookAt()}>${t("Starting position")}</button>`;
    draw(
      byId("played"),
      html`<p class="muted">${number}. ${labels[number - 1]} · ${aim}</p>`,
      frame,
      html`<ul class="stack">
        ${tries.length ? tries.map(aTry) : html`<li><strong>${t("Not tried")}</strong></li>`}
        <li ?hidden=${answer.length === 0}>
          <p><strong>${t("Solution")}</strong></p>
          <div class="try-moves">${start}${answer.map(move)}</div>
        </li>
      </ul>`,
    );
  }

  byId("work-title").textContent = pupil.name;
  drawDialog();
  const dialog = byId("work", HTMLDialogElement);
  if (!dialog.open) dialog.showModal();
  const board = new Board(frame, renderer, games[game], view(), { onMove() {}, onCancel() {} });
  // Where they first went wrong is what a teacher looks for.
  const slip = tries.find(({ what }) => what === "failed")?.steps;
  if (slip) lookAt(slip[slip.length - 1]);
}
