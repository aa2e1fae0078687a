// An arena in words.
import { paceText } from "../describe.js";
import { games, t } from "../site.js";

/** @import { ArenaPlayer, ArenaSummary, ArenaView } from "../wire.js" */

/** @param {ArenaSummary} arena */
export function termsText({ game, minutes, clock, rated }) {
  return [
    games[game].name,
    t("{minutes} min", { minutes }),
    paceText(clock),
    rated ? t("Rated") : t("Casual"),
  ].join(" · ");
}

/** @param {ArenaSummary} arena */
export function statusText({ status }) {
  return { open: t("Not started"), running: t("Time left"), over: t("Finished") }[status];
}

/** @param {number} ms */
export function timeText(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** @param {ArenaPlayer | undefined} player */
export function nameOf(player) {
  return player?.name ?? t("Deleted account");
}

/**
 * @param {ArenaView} arena
 * @param {ArenaPlayer} player
 */
export function scoreText(arena, { points, rank }) {
  const values = { points, rank: rank ?? "–", count: arena.player_count };
  return t("Points: {points} · Rank: {rank} of {count}", values);
}
