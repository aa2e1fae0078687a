// The pairings and the standings, as the event's page, the projector and the printer show them.
import { personLink, pointsText } from "../describe.js";
import { html, nothing } from "../dom.js";
import { games, me, t } from "../site.js";
import { ownPlace } from "./own-board.js";
import { TIEBREAKS } from "./tiebreaks.js";
import { numberText, remarkText, resultText } from "./words.js";

/** @import { BoardView, NumberedStart, StandingView, Tournament } from "../wire.js" */
/** @import { Content } from "../dom.js" */
/** @import { Part } from "./parts.js" */

/**
 * @param {string} kind
 * @param {Content[]} headings
 * @param {Content[]} rows
 * @param {Content} [caption]
 */
export function table(kind, headings, rows, caption) {
  const head = html`<tr>${headings.map((each) => html`<th scope="col">${each}</th>`)}</tr>`;
  return html`<table class="event-table ${kind}">
    ${caption}
    <thead>${head}</thead>
    <tbody>${rows}</tbody>
  </table>`;
}

/**
 * @param {boolean} isOwn
 * @param {Content[]} cells
 */
export function row(isOwn, cells) {
  const content = cells.map((cell) => html`<td>${cell}</td>`);
  return html`<tr aria-current=${isOwn ? "true" : nothing}>${content}</tr>`;
}

/**
 * @param {Part} event
 * @param {BoardView[]} boards
 * @param {(board: BoardView) => Content} resultOf
 */
export function pairingsTable(event, boards, resultOf = plainResult) {
  const { sides, pieces } = games[event.game];
  const own = ownPlace(event)?.name;
  const ids = new Map(event.field.map(({ name, user_id }) => [name, user_id]));
  const linked = (/** @type {string} */ name) => personLink(name, ids.get(name) ?? null);
  const rows = boards.map((board) =>
    row(board.first === own || board.second === own, [
      `${board.board}`,
      linked(board.first),
      resultOf(board),
      board.second ? linked(board.second) : html`<em>${t("Bye")}</em>`,
    ]),
  );
  const number = abbreviated("#", t("Board no."));
  const start = boards[0]?.start;
  const caption = start && html`<caption>${startText(start, pieces)}</caption>`;
  return table("pairings", [number, sides.first, t("Result"), sides.second], rows, caption);
}

/**
 * @param {NumberedStart} start
 * @param {Record<string, string>} names
 */
function startText({ number, pieces }, names) {
  const named = [...pieces.toLowerCase()].map((kind) => names[kind]).join(", ");
  return t("Start {number}, from a1 to h1: {pieces}", { number, pieces: named });
}

/** @param {BoardView} board */
export function plainResult(board) {
  const remark = remarkText(board);
  return html`<span>
    <b>${resultText(board)}</b>
    ${remark ? html`<small>${remark}</small>` : null}
  </span>`;
}

/**
 * @param {Tournament} event
 * @param {(player: StandingView, code: string) => Content} valueFor
 */
export function standingsTable(event, valueFor = plainValue) {
  const rows = event.standings.map((each) =>
    row(each.user_id === me?.id, [
      `${each.rank}`,
      [nameOf(each), each.club ? html`<small class="club">${each.club}</small>` : null],
      html`<b>${each.annulled ? "–" : pointsText(each.points)}</b>`,
      ...event.tiebreaks.map((code) => valueFor(each, code)),
    ]),
  );
  const headings = event.tiebreaks.map((code) =>
    abbreviated(TIEBREAKS[code].short, TIEBREAKS[code].name),
  );
  return table(
    "standings",
    [abbreviated("#", t("Rank")), t("Player"), t("Points"), ...headings],
    rows,
  );
}

/**
 * @param {StandingView} player
 * @param {string} code
 */
export function plainValue(player, code) {
  return numberText(player.tiebreaks[code]);
}

/** @param {StandingView} player */
export function nameOf({ name, user_id, attendance }) {
  const tag = attendance === "withdrawn" ? html` <span class="tag">${t("Withdrawn")}</span>` : null;
  return html`<span>${personLink(name, user_id)}${tag}</span>`;
}

/**
 * @param {Tournament} event
 * @param {number} section 0 for the whole event
 */
export function teamsTable(event, section) {
  const names = new Map(event.standings.map(({ id, name }) => [id, name]));
  const teams = event.teams.filter((team) => team.section === section);
  if (!teams.length)
    return html`<p class="empty">${t("Give the players a school or club to rank the teams.")}</p>`;
  const rows = teams.map(({ rank, name, members, points, places }) => {
    const counted = members.map((id) => names.get(id)).join(", ");
    const [first, second] = inTeamOrder(event, pointsText(points), `${places}`);
    const team = html`${name}<small class="club">${counted}</small>`;
    return row(false, [`${rank}`, team, html`<b>${first}</b>`, second]);
  });
  const sums = inTeamOrder(event, t("Points"), t("Sum of places"));
  return table(
    "standings teams",
    [abbreviated("#", t("Rank")), t("School or club"), ...sums],
    rows,
  );
}

/**
 * What decides comes first.
 * @param {Tournament} event
 * @param {string} points
 * @param {string} places
 */
function inTeamOrder(event, points, places) {
  return event.teams_by === "points" ? [points, places] : [places, points];
}

/**
 * @param {string} short
 * @param {string} title
 */
export function abbreviated(short, title) {
  return html`<abbr title=${title}>${short}</abbr>`;
}
