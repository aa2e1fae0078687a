// A game in words: its players, its terms and its result.
import { html } from "./dom.js";
import { games, language, t } from "./site.js";

/** @import { Outcome, Seat, Side, Summary } from "./wire.js" */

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
  if (seat.deleted) return t("Deleted account");
  return isOnOneScreen(game) ? games[game.game].sides[side] : (seat.name ?? "");
}

/**
 * A name that leads to its person's profile, from where they can be challenged.
 * @param {string} name
 * @param {number | null} userId
 */
export function personLink(name, userId) {
  return userId ? html`<a class="person-link" href="/players/${userId}">${name}</a>` : name;
}

/** A guest may take any name, so wherever it shows it is marked. */
export function guestTag() {
  return html`<span class="tag">${t("Guest")}</span>`;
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
  const { clock, days, handicap } = game;
  const words = games[game.game];
  const untimed = days ? t("{time} a move", { time: amountOf(days, "day") }) : t("No clock");
  const parts = [clock ? clockText(clock) : untimed, game.rated ? t("Rated") : t("Casual")];
  if (clock?.move_cap) parts.push(t("{seconds} s a move", { seconds: clock.move_cap }));
  if (handicap) parts.push(`${words.handicaps[handicap.name]} (${words.sides[handicap.giver]})`);
  if (game.start_number !== null) parts.push(t("Start {number}", { number: game.start_number }));
  if (game.from_position) parts.push(t("From a position"));
  if (game.strict) parts.push(t("Strict room"));
  return parts.join(" · ");
}

/**
 * @param {number} count
 * @param {"day" | "hour" | "minute"} unit
 */
function amountOf(count, unit) {
  return count.toLocaleString(language, { style: "unit", unit, unitDisplay: "long" });
}

/**
 * How long is left until a slow game's deadline. It never says more than there is.
 * @param {number} deadline
 */
export function timeLeftText(deadline) {
  const minutes = Math.max(Math.floor((deadline - Date.now()) / 60_000), 0);
  const [days, hours] = [Math.floor(minutes / 1440), Math.floor(minutes / 60) % 24];
  if (minutes < 120) return amountOf(minutes, "minute");
  return [days && amountOf(days, "day"), hours && amountOf(hours, "hour")]
    .filter(Boolean)
    .join(" ");
}

/** @param {number} deadline */
export function deadlineText(deadline) {
  return new Date(deadline).toLocaleString(language, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
}

/** @param {number | Date} at */
export function dateText(at) {
  return new Date(at).toLocaleDateString(language, { dateStyle: "medium" });
}

/** @param {number} at */
export function momentText(at) {
  return new Date(at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {{initial: number, increment: number} | null} pace in seconds */
export function paceText(pace) {
  if (!pace) return t("No clock");
  const seconds = Math.round(pace.initial);
  const rest = seconds % 60 ? `:${`${seconds % 60}`.padStart(2, "0")}` : "";
  return `${Math.floor(seconds / 60)}${rest}+${pace.increment}`;
}

/** @param {NonNullable<Summary["clock"]>} clock */
function clockText({ initial, increment }) {
  const [first, second] = SIDES.map((side) => paceText({ initial: initial[side], increment }));
  return first === second ? first : `${first} / ${second}`;
}

/**
 * @param {{result: string}} outcome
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
    resignation: winner
      ? t("{side} resigned", { side })
      : t("One side resigned, but the other cannot win"),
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
    faults: t("{side} made three fouls", { side }),
    absence: winner ? t("{side} left the game", { side }) : t("A player left the game"),
    aborted: t("The game was aborted"),
    expired: t("Nobody played for too long"),
  };
  return texts[reason] ?? reason;
}
