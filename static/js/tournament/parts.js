// One section of a tournament, in the shape of a whole one, so that every table can show either.

/** @import { StandingView, Tournament } from "../wire.js" */

/**
 * `standings` are those of the section, and `field` all who are paired with them.
 * @typedef {Tournament & {section: number, title: string, field: StandingView[]}} Part
 */

/**
 * @param {Tournament} event
 * @param {number} section 0 for those who are in none
 * @returns {Part}
 */
export function partOf(event, section) {
  if (!event.sections.length) return { ...event, section: 0, title: "", field: event.standings };
  const own = event.sections.find(({ id }) => id === section);
  const group = groupOf(event, section);
  const standings = event.standings.filter((row) => row.section === section);
  return {
    ...event,
    section,
    title: own?.name ?? "",
    system: own?.system ?? event.system,
    status: own?.status ?? "open",
    round: own?.round ?? 0,
    planned_rounds: own?.planned_rounds ?? 0,
    player_count: standings.length,
    standings,
    field: event.standings.filter((row) => groupOf(event, row.section) === group),
    rounds: event.rounds
      .map((boards) => boards.filter((board) => board.section === group))
      .filter((boards) => boards.length),
  };
}

/** @param {Tournament} event */
export function partsOf(event) {
  const ids = event.sections.map(({ id }) => id);
  return (ids.length ? ids : [0]).map((id) => partOf(event, id));
}

/**
 * Age groups are made in bulk, so some may be empty. Those are left out, unless all are.
 * @param {Tournament} event
 */
export function peopledParts(event) {
  const parts = partsOf(event);
  const peopled = parts.filter((part) => part.player_count);
  return peopled.length ? peopled : parts;
}

/**
 * The section in which one is paired.
 * @param {Tournament} event
 * @param {number} section
 */
export function groupOf(event, section) {
  return event.sections.find(({ id }) => id === section)?.plays_with ?? section;
}

/**
 * @param {Part} part
 * @param {StandingView} player
 */
export function nextBye(part, player) {
  return player.byes.find(({ round }) => round === part.round + 1);
}
