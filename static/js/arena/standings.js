// The table of standings, on a phone and on the wall.

import { personLink } from "../describe.js";
import { html, icon, nothing, repeat } from "../dom.js";
import { me, t } from "../site.js";
import { boardOf } from "./feed.js";
import { nameOf } from "./words.js";

/** @import { ArenaPlayer, ArenaView } from "../wire.js" */

/**
 * @param {ArenaView} arena
 * @param {ArenaPlayer[]} rows
 * @param {{canEdit?: boolean}} options
 */
export function standingsTable(arena, rows, { canEdit = false } = {}) {
  if (!rows.length) return null;
  /** @param {ArenaPlayer} row */
  const line = (row) => html`<tr aria-current=${row.user_id === me?.id ? "true" : nothing}>
    <td>${arena.status === "open" ? "" : (row.rank ?? "–")}</td>
    <th scope="row">
      <span class="arena-who">
        <span class="arena-name">${personLink(nameOf(row), row.user_id)}${marks(arena, row)}</span>
        <span class="arena-scores">${row.scores.map(scoreMark)}</span>
      </span>
    </th>
    <td class="arena-points">${row.points}</td>
    <td class="arena-tools">${watchLink(arena, row)}${canEdit ? editButton(row) : null}</td>
  </tr>`;
  return html`<table class="arena-table">
    <thead><tr>
      <th scope="col">${t("Rank")}</th>
      <th scope="col">${t("Name")}</th>
      <th scope="col">${t("Points")}</th>
      <td class="arena-tools"></td>
    </tr></thead>
    <tbody>${repeat(rows, (/** @type {ArenaPlayer} */ row) => row.id, line)}</tbody>
  </table>`;
}

/** @param {number} score */
function scoreMark(score) {
  return html`<span data-score=${score}>${score}</span>`;
}

/**
 * @param {ArenaView} arena
 * @param {ArenaPlayer} row
 */
function marks(arena, { attendance, on_streak }) {
  if (attendance === "removed") return html` <span class="tag">${t("Removed")}</span>`;
  if (arena.status === "over") return null;
  const label = t("On a winning streak");
  const streak = html`<span role="img" title=${label} aria-label=${label}>${icon("zap")}</span>`;
  const pause = html` <span class="tag">${t("Paused")}</span>`;
  return [on_streak ? streak : null, attendance === "active" ? null : pause];
}

/**
 * @param {ArenaView} arena
 * @param {ArenaPlayer} row
 */
function watchLink(arena, row) {
  const board = boardOf(arena, row.id);
  if (!board) return null;
  const label = t("Watch the game of {name}", { name: nameOf(row) });
  return html`<a class="button icon-button" href="/g/${board.game_id}" title=${label}
    aria-label=${label}>${icon("eye")}</a>`;
}

/** @param {ArenaPlayer} row */
function editButton(row) {
  if (row.name === null) return null;
  const label = t("Change {name}", { name: row.name });
  return html`<button type="button" class="icon-button" value=${row.id} title=${label}
    aria-label=${label}>${icon("pencil")}</button>`;
}
