// An open room in the lobby.
import { loadRenderer } from "../board/renderers.js";
import { ratingText, termsText } from "../describe.js";
import { el } from "../dom.js";
import { games, me, t } from "../site.js";

/** @import { Summary } from "../types.js" */

/** @param {Summary} room */
export function roomCard(room) {
  const host = room.seats.first ?? room.seats.second;
  const emblem = el("img", { alt: "" });
  loadRenderer(room.game).then(({ pieceUrl }) => {
    emblem.src = pieceUrl("N");
  });
  const about = el(
    "span",
    { class: "about-game" },
    el("span", { class: "who" }, el("strong", {}, host?.name), el("small", {}, ratingText(host))),
    el("small", {}, `${games[room.game].name} · ${termsText(room)}`),
  );
  const action =
    host?.user_id === me?.id
      ? el("span", { class: "tag" }, t("Your room"))
      : el("span", { class: "button" }, t("Join"));
  return el("a", { class: "room", href: `/g/${room.id}` }, emblem, about, action);
}
