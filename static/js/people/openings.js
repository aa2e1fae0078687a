// A profile's results by opening. They take longer to count, so they come after the page.
import { api } from "../api.js";
import { all, draw, html } from "../dom.js";
import { games } from "../site.js";

/** @import { OpeningTallies, OpeningTally } from "../wire.js" */

/** @param {number} playerId */
export async function showOpenings(playerId) {
  const parts = all("[data-openings]");
  if (parts.length === 0) return;
  /** @type {OpeningTallies} */
  const { openings } = await api(`players/${playerId}/openings`);
  for (const part of parts) {
    const game = `${part.dataset.openings}`;
    const rows = (openings[game] ?? []).map((each) => row(game, each));
    if (rows.length > 0) draw(part, rows);
  }
}

/**
 * @param {string} game
 * @param {OpeningTally} opening
 */
function row(game, { name, side, tally }) {
  return html`<tr>
    <th scope="row">${name} <small>${games[game].sides[side]}</small></th>
    <td>${tally.won}</td><td>${tally.drawn}</td><td>${tally.lost}</td>
  </tr>`;
}
