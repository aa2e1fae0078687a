// An open room in the lobby.

import { loadRenderer } from "../board/renderers.js";
import { guestTag, ratingText, termsText } from "../describe.js";
import { html } from "../dom.js";
import { nameOnCard } from "../game-card.js";
import { games, me, t } from "../site.js";

/** @import { Summary } from "../wire.js" */

/** @param {Summary} room */
export function roomCard(room) {
  const host = room.seats.first ?? room.seats.second;
  const emblem = Object.assign(new Image(), { alt: "" });
  loadRenderer(room.game).then(({ pieceUrl }) => {
    emblem.src = pieceUrl("N");
  });
  const terms = `${games[room.game].name} · ${termsText(room)}`;
  const isOwn = host?.user_id === me?.id;
  const action = isOwn ? t("Your room") : t("Join");
  return html`<div class="room">
    ${emblem}
    <span class="about-game">
      <span class="who">
        ${nameOnCard(room, room.seats.first ? "first" : "second")}
        ${host?.guest ? guestTag() : html`<small>${ratingText(host)}</small>`}
      </span>
      <a class="card-link" href="/g/${room.id}" aria-label="${action}: ${host?.name}. ${terms}">
        <small>${terms}</small>
      </a>
    </span>
    <span class=${isOwn ? "tag" : "button"} aria-hidden="true">${action}</span>
  </div>`;
}
