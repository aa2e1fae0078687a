// Who met whom: a column for each opponent in a round robin, and for each round in a Swiss.
import { pointsText, SIDES } from "../describe.js";
import { el } from "../dom.js";
import { games, me, t } from "../site.js";
import { abbreviated, nameOf, row, table } from "./tables.js";
import { marksOf } from "./words.js";

/** @import { Side } from "../types.js" */
/** @import { Board, Tournament } from "./types.js" */

/** @typedef {{round: number, board: Board, side: Side, opponent: string | null}} Turn */

/** @param {Tournament} event */
export function crossTable(event) {
  const { standings } = event;
  const isSwiss = event.system === "swiss";
  const lines = new Map(standings.map(({ name }, index) => [name, index + 1]));
  const turns = turnsByName(event);

  /** @param {Turn | undefined} turn */
  function roundCell(turn) {
    if (!turn) return "–";
    if (!turn.opponent) return el("span", {}, el("small", {}, t("Bye")), mark(turn));
    const label = games[event.game].sides[turn.side];
    const dot = el("span", {
      class: "side-dot",
      "data-side": turn.side,
      role: "img",
      "aria-label": label,
    });
    const opponent = el("small", { title: turn.opponent }, `${lines.get(turn.opponent)}`);
    return el("span", {}, opponent, dot, mark(turn));
  }

  const rows = standings.map((player, index) => {
    const own = turns.get(player.name) ?? [];
    const cells = isSwiss
      ? event.rounds.map((_, round) => roundCell(own.find((turn) => turn.round === round)))
      : standings.map(({ name }) =>
          name === player.name
            ? el("span", { class: "self" })
            : el("span", {}, ...own.filter((turn) => turn.opponent === name).map(mark)),
        );
    const total = el("b", {}, pointsText(player.points));
    return row(player.user_id === me?.id, [`${index + 1}`, nameOf(player), ...cells, total]);
  });
  const columns = isSwiss
    ? event.rounds.map((_, round) => t("R{number}", { number: round + 1 }))
    : standings.map(({ name }, index) => abbreviated(`${index + 1}`, name));
  return table("cross", [t("No."), t("Player"), ...columns, t("Points")], rows);
}

/** @param {Tournament} event */
export function crossTableNotes({ system }) {
  return el(
    "div",
    { class: "table-notes" },
    el(
      "p",
      {},
      system === "swiss"
        ? t("Each round shows the opponent's number, the player's colour and the points scored.")
        : t("Each row shows what that player scored against the others."),
    ),
    el("p", {}, t("+ and − are forfeits, and * is a corrected result.")),
  );
}

/** @param {Turn} turn */
function mark({ board, side }) {
  const scored = board.result ? marksOf(board.result, board.forfeit)[SIDES.indexOf(side)] : "…";
  const text = board.corrected_from ? `${scored}*` : scored;
  return board.game_id ? el("a", { href: `/g/${board.game_id}` }, text) : el("b", {}, text);
}

/** @param {Tournament} event */
function turnsByName({ standings, rounds }) {
  /** @type {Map<string | null, Turn[]>} */
  const turns = new Map(standings.map(({ name }) => [name, []]));
  rounds.forEach((boards, round) => {
    for (const board of boards) {
      turns.get(board.first)?.push({ round, board, side: "first", opponent: board.second });
      turns.get(board.second)?.push({ round, board, side: "second", opponent: board.first });
    }
  });
  return turns;
}
