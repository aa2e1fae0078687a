// Who met whom: a column for each opponent in a round robin, and for each round in a Swiss.

import { pointsText, SIDES } from "../describe.js";
import { html } from "../dom.js";
import { games, me, t } from "../site.js";
import { abbreviated, nameOf, row, table } from "./tables.js";
import { marksOf } from "./words.js";

/** @import { BoardView, Side, Tournament } from "../wire.js" */

/** @import { Part } from "./parts.js" */

/** @typedef {{round: number, board: BoardView, side: Side, opponent: string | null}} Turn */

/** @param {Part} event */
export function crossTable(event) {
  const standings = event.field;
  const isSwiss = event.system === "swiss";
  const lines = new Map(standings.map(({ name }, index) => [name, index + 1]));
  const turns = turnsByName(event);

  /**
   * @param {Turn | undefined} turn
   * @param {number | undefined} bye the points for a round that was sat out
   */
  function roundCell(turn, bye) {
    if (!turn)
      return bye ? html`<span><small>${t("Bye")}</small><b>${pointsText(bye)}</b></span>` : "–";
    if (!turn.opponent) return html`<span><small>${t("Bye")}</small>${mark(turn)}</span>`;
    const label = games[event.game].sides[turn.side];
    const dot = html`<span class="side-dot" data-side=${turn.side} role="img"
      aria-label=${label}></span>`;
    const opponent = html`<small title=${turn.opponent}>${lines.get(turn.opponent)}</small>`;
    return html`<span>${opponent}${dot}${mark(turn)}</span>`;
  }

  const rows = standings.map((player, index) => {
    const own = turns.get(player.name) ?? [];
    const cells = isSwiss
      ? event.rounds.map((_, round) =>
          roundCell(
            own.find((turn) => turn.round === round),
            player.byes.find((bye) => bye.round === round + 1)?.points,
          ),
        )
      : standings.map(({ name }) =>
          name === player.name
            ? html`<span class="self"></span>`
            : html`<span>${own.filter((turn) => turn.opponent === name).map(mark)}</span>`,
        );
    const total = html`<b>${player.annulled ? "–" : pointsText(player.points)}</b>`;
    return row(player.user_id === me?.id, [`${index + 1}`, nameOf(player), ...cells, total]);
  });
  const columns = isSwiss
    ? event.rounds.map((_, round) => t("R{number}", { number: round + 1 }))
    : standings.map(({ name }, index) => abbreviated(`${index + 1}`, name));
  return table("cross", [t("No."), t("Player"), ...columns, t("Points")], rows);
}

/** @param {Tournament} event */
export function crossTableNotes({ system }) {
  return html`<div class="table-notes">
    <p>
      ${
        system === "swiss"
          ? t("Each round shows the opponent's number, the player's colour and the points scored.")
          : t("Each row shows what that player scored against the others.")
      }
    </p>
    <p>${t("+ and − are forfeits, and * is a corrected result.")}</p>
  </div>`;
}

/** @param {Turn} turn */
function mark({ board, side }) {
  const scored = board.result ? marksOf(board.result, board.forfeit)[SIDES.indexOf(side)] : "…";
  const text = board.corrected_from ? `${scored}*` : scored;
  return board.game_id ? html`<a href="/g/${board.game_id}">${text}</a>` : html`<b>${text}</b>`;
}

/** @param {Part} event */
function turnsByName({ field, rounds }) {
  /** @type {Map<string | null, Turn[]>} */
  const turns = new Map(field.map(({ name }) => [name, []]));
  rounds.forEach((boards, round) => {
    for (const board of boards) {
      turns.get(board.first)?.push({ round, board, side: "first", opponent: board.second });
      turns.get(board.second)?.push({ round, board, side: "second", opponent: board.first });
    }
  });
  return turns;
}
