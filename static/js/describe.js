// A game in words: its players, its terms and its result.
import { games, t } from "./site.js";

/** @import { Outcome, Seat, Side, Summary } from "./types.js" */

/** @type {Side[]} */
export const SIDES = ["first", "second"];

/**
 * @param {Side} side
 * @returns {Side}
 */
export function other(side) {
  return side === "first" ? "second" : "first";
}

/**
 * The sides that a person plays: none, one, or both on one screen.
 * @param {Summary} game
 * @param {number | undefined} userId
 */
export function sidesOf(game, userId) {
  return SIDES.filter((side) => userId !== undefined && game.seats[side]?.user_id === userId);
}

/** @param {Summary} game */
export function isOnOneScreen({ seats }) {
  return Boolean(seats.first?.user_id) && seats.first?.user_id === seats.second?.user_id;
}

/**
 * @param {Summary} game
 * @param {Side} side
 */
export function playerName(game, side) {
  const seat = game.seats[side];
  if (!seat) return t("Empty seat");
  if (seat.level) return t("Computer, level {level}", { level: seat.level });
  return isOnOneScreen(game) ? games[game.game].sides[side] : (seat.name ?? "");
}

/** @param {Seat | null} seat */
export function ratingText(seat) {
  return seat?.rating ? `${seat.rating}${seat.provisional ? "?" : ""}` : "";
}

/** @param {number} points */
export function pointsText(points) {
  return `${points}`.replace(/^0\.5$|\.5$/, "½");
}

/** @param {Summary} game */
export function termsText(game) {
  const { clock, handicap } = game;
  const words = games[game.game];
  const parts = [clock ? clockText(clock) : t("No clock"), game.rated ? t("Rated") : t("Casual")];
  if (clock?.move_cap) parts.push(t("{seconds} s a move", { seconds: clock.move_cap }));
  if (handicap) parts.push(`${words.handicaps[handicap.name]} (${words.sides[handicap.giver]})`);
  if (game.from_position) parts.push(t("From a position"));
  if (game.strict) parts.push(t("Strict room"));
  return parts.join(" · ");
}

/** @param {NonNullable<Summary["clock"]>} clock */
function clockText({ initial, increment }) {
  const [first, second] = SIDES.map((side) => {
    const seconds = Math.round(initial[side]);
    const rest = seconds % 60 ? `:${`${seconds % 60}`.padStart(2, "0")}` : "";
    return `${Math.floor(seconds / 60)}${rest}+${increment}`;
  });
  return first === second ? first : `${first} / ${second}`;
}

/**
 * @param {Outcome} outcome
 * @returns {Side | null}
 */
export function winnerOf({ result }) {
  if (result === "1-0") return "first";
  return result === "0-1" ? "second" : null;
}

/**
 * Who won and why, for someone who played `side`, or for an onlooker if that is null.
 * @param {Summary} game
 * @param {Outcome} outcome
 * @param {Side | null} side
 * @returns {{headline: string, why: string, tone: "" | "good" | "bad"}}
 */
export function verdict(game, outcome, side) {
  const winner = winnerOf(outcome);
  const why = reasonText(game, outcome.reason, winner);
  if (outcome.result === "*") return { headline: t("No result"), why, tone: "" };
  if (!winner) return { headline: t("Draw"), why, tone: "" };
  if (side === winner) return { headline: t("You won"), why, tone: "good" };
  if (side) return { headline: t("You lost"), why, tone: "bad" };
  return { headline: t("{side} won", { side: games[game.game].sides[winner] }), why, tone: "" };
}

/**
 * @param {Summary} game
 * @param {string} reason
 * @param {Side | null} winner
 */
function reasonText(game, reason, winner) {
  const words = games[game.game];
  const side = words.sides[winner ? other(winner) : game.turn];
  /** @type {Record<string, string>} */
  const texts = {
    checkmate: words.checkmate,
    stalemate: words.stalemate,
    resignation: t("{side} resigned", { side }),
    agreement: t("By agreement"),
    timeout: winner
      ? t("{side} ran out of time", { side })
      : t("{side} ran out of time, but the other side cannot win", { side }),
    repetition: t("The position was repeated"),
    "too-long": t("The limit of 600 moves was reached"),
    "move-limit": t("Fifty moves without progress"),
    "insufficient-material": t("Neither side can give mate"),
    "perpetual-check": t("{side} gave perpetual check", { side }),
    "perpetual-chase": t("{side} made a perpetual chase", { side }),
    faults: t("{side} made three technical faults", { side }),
    absence: winner ? t("{side} left the game", { side }) : t("A player left the game"),
    aborted: t("The game was aborted"),
    expired: t("Nobody played for too long"),
  };
  return texts[reason] ?? reason;
}
