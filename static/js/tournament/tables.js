// The pairings and the standings, as the event's page, the projector and the printer show them.
import { pointsText } from "../describe.js";
import { el } from "../dom.js";
import { games, me, t } from "../site.js";
import { ownPlace } from "./own-board.js";
import { numberText, remarkText, resultText } from "./words.js";

/** @import { Child } from "../dom.js" */
/** @import { Board, Standing, Tournament } from "./types.js" */

/**
 * @param {string} kind
 * @param {Child[]} headings
 * @param {HTMLElement[]} rows
 */
export function table(kind, headings, rows) {
  const head = el("tr", {}, ...headings.map((each) => el("th", { scope: "col" }, each)));
  return el(
    "table",
    { class: `event-table ${kind}` },
    el("thead", {}, head),
    el("tbody", {}, ...rows),
  );
}

/**
 * @param {boolean} isOwn
 * @param {Child[]} cells
 */
export function row(isOwn, cells) {
  const attributes = /** @type {Record<string, string>} */ (
    isOwn ? { "aria-current": "true" } : {}
  );
  return el("tr", attributes, ...cells.map((cell) => el("td", {}, cell)));
}

/**
 * @param {Tournament} event
 * @param {Board[]} boards
 * @param {(board: Board) => Child} resultOf
 */
export function pairingsTable(event, boards, resultOf = plainResult) {
  const { sides } = games[event.game];
  const own = ownPlace(event)?.name;
  const rows = boards.map((board) =>
    row(board.first === own || board.second === own, [
      `${board.board}`,
      board.first,
      resultOf(board),
      board.second ?? el("em", {}, t("Bye")),
    ]),
  );
  const number = abbreviated("#", t("Board no."));
  return table("pairings", [number, sides.first, t("Result"), sides.second], rows);
}

/** @param {Board} board */
export function plainResult(board) {
  const remark = remarkText(board);
  return el("span", {}, el("b", {}, resultText(board)), remark && el("small", {}, remark));
}

/**
 * @param {Tournament} event
 * @param {Standing[]} standings
 */
export function standingsTable(event, standings = event.standings) {
  const breaks = tieBreaks(event);
  const rows = standings.map((each) =>
    row(each.user_id === me?.id, [
      `${each.rank}`,
      nameOf(each),
      el("b", {}, pointsText(each.points)),
      ...breaks.map(({ key }) => numberText(each[key])),
    ]),
  );
  const headings = breaks.map(({ short, name }) => abbreviated(short, name));
  return table(
    "standings",
    [abbreviated("#", t("Rank")), t("Player"), t("Points"), ...headings],
    rows,
  );
}

/** @param {Standing} player */
export function nameOf({ name, attendance }) {
  const tag = attendance === "withdrawn" && el("span", { class: "tag" }, t("Withdrawn"));
  return el("span", {}, name, tag && " ", tag);
}

/** @param {Tournament} event */
export function tieBreakNotes(event) {
  const notes = tieBreaks(event).map(({ short, name, meaning }) =>
    el("li", {}, el("b", {}, `${name} (${short}). `), meaning),
  );
  const unplayed = t(
    "For Buchholz and Sonneborn-Berger, a bye, a forfeit or a missed round counts as a game against someone with the player's own points.",
  );
  return el(
    "div",
    { class: "table-notes" },
    el("p", {}, t("Players with equal points are ranked by these tie-breaks, in this order.")),
    el("ol", {}, ...notes),
    event.system === "swiss" && el("p", {}, unplayed),
  );
}

/** @param {Tournament} event */
function tieBreaks(event) {
  const all = /** @type {const} */ ([
    {
      key: "buchholz",
      short: "BH",
      name: t("Buchholz"),
      meaning: t("The points of all the player's opponents, added up."),
    },
    {
      key: "sonneborn_berger",
      short: "SB",
      name: t("Sonneborn-Berger"),
      meaning: t("The points of the opponents they beat, and half of those they drew with."),
    },
    {
      key: "direct",
      short: t("DE"),
      name: t("Direct encounter"),
      meaning: t("The points scored among those who are still level, if they have all met."),
    },
    {
      key: "wins",
      short: t("W"),
      name: t("Wins"),
      meaning: t("Games won at the board, without byes and forfeits."),
    },
  ]);
  return all.filter(({ key }) => key !== "buchholz" || event.system === "swiss");
}

/**
 * @param {string} short
 * @param {string} title
 */
export function abbreviated(short, title) {
  return el("abbr", { title }, short);
}
