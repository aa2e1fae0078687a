// A game in a list: a small board, its players and how it stands.

import { drawDiagrams } from "./board/diagrams.js";
import {
  dateText,
  guestTag,
  isOnOneScreen,
  personLink,
  playerName,
  ratingText,
  SIDES,
  sidesOf,
  termsText,
  timeLeftText,
  verdict,
} from "./describe.js";
import { draw, html, repeat } from "./dom.js";
import { games, me, t } from "./site.js";

/** @import { Side, Summary } from "./wire.js" */
/** @import { Content } from "./dom.js" */

/**
 * @param {HTMLElement} list
 * @param {Summary[]} summaries
 * @param {(game: Summary) => Content} card
 */
export function showGames(list, summaries, card = gameCard) {
  draw(
    list,
    repeat(
      summaries,
      ({ id }) => id,
      (game) => html`<li>${card(game)}</li>`,
    ),
  );
  drawDiagrams();
}

/** @param {Summary} game */
function gameCard(game) {
  const [side] = sidesOf(game, me?.id);
  const { name, family, sides } = games[game.game];
  const players = SIDES.map(
    (side) => html`<span class="who">
      <span class="side-dot" data-side=${side} role="img" aria-label=${sides[side]}></span>
      ${nameOnCard(game, side)}
      ${isOtherGuest(game, side) ? guestTag() : html`<small>${ratingText(game.seats[side])}</small>`}
    </span>`,
  );
  const date = dateText(game.created_at);
  const details = [name, termsText(game), ...(game.outcome ? [date] : [])].join(" · ");
  const { text, tone } = standing(game);
  const label = `${SIDES.map((side) => playerName(game, side)).join(" – ")}. ${details}. ${text}`;
  return html`<div class="game-card" data-family=${family}>
    <span class="board" data-family=${family} data-fen=${game.fen} data-side=${side}
      aria-hidden="true"></span>
    <span class="about-game">
      ${players}
      <a class="card-link" href="/g/${game.id}" aria-label=${label}>
        <small>${details}</small>
        <span class="outcome ${tone}">${text}</span>
      </a>
    </span>
  </div>`;
}

/**
 * Another's name leads to them, except where a tap anywhere must lead back to one's own board.
 * @param {Summary} game
 * @param {Side} side
 */
export function nameOnCard(game, side) {
  const seat = game.seats[side];
  const isPlaying = !game.outcome && sidesOf(game, me?.id).length > 0;
  const isOther = seat && !seat.deleted && seat.user_id !== me?.id && !isOnOneScreen(game);
  const id = isOther && !isPlaying ? seat.user_id : null;
  return html`<strong>${personLink(playerName(game, side), id)}</strong>`;
}

/**
 * @param {Summary} game
 * @param {Side} side
 */
function isOtherGuest(game, side) {
  const seat = game.seats[side];
  return seat?.guest && !seat.deleted && seat.user_id !== me?.id && !isOnOneScreen(game);
}

/** @param {Summary} game */
function standing(game) {
  const own = sidesOf(game, me?.id);
  const side = own.length === 1 ? own[0] : null;
  if (game.outcome) {
    const { headline, why, tone } = verdict(game, game.outcome, side);
    return { text: `${headline} · ${why}`, tone };
  }
  if (game.status === "open") return { text: t("Waiting for an opponent"), tone: "" };
  if (side === game.turn) {
    const left = game.move_by ? [t("{time} left", { time: timeLeftText(game.move_by) })] : [];
    return { text: [t("Your turn"), ...left].join(" · "), tone: "good" };
  }
  return { text: t("{side} to move", { side: games[game.game].sides[game.turn] }), tone: "" };
}
