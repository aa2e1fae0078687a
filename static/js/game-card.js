// A game in a list: a small board, its players and how it stands.
import { setDiagram } from "./board/diagrams.js";
import { playerName, ratingText, SIDES, sidesOf, termsText, verdict } from "./describe.js";
import { el } from "./dom.js";
import { games, language, me, t } from "./site.js";

/** @import { Summary } from "./types.js" */

/**
 * Fill a list, redrawing only the games that have changed so that a tap on another is not lost.
 * @param {HTMLElement} list
 * @param {Summary[]} summaries
 * @param {(game: Summary) => HTMLElement} draw
 */
export function showGames(list, summaries, draw = gameCard) {
  summaries.forEach((game, index) => {
    const shown = /** @type {HTMLElement | undefined} */ (list.children[index]);
    const look = JSON.stringify(game);
    if (shown?.dataset.look === look) return;
    const item = el("li", { "data-look": look }, draw(game));
    if (shown) shown.replaceWith(item);
    else list.append(item);
  });
  while (list.children.length > summaries.length) list.lastElementChild?.remove();
}

/** @param {Summary} game */
function gameCard(game) {
  const own = sidesOf(game, me?.id);
  const board = el("span", { class: "board", "data-game": game.game, "aria-hidden": "true" });
  setDiagram(board, game.fen, own[0]);
  const players = SIDES.map((side) =>
    el(
      "span",
      { class: "who" },
      el("span", { class: "side-dot", "data-side": side }),
      el("strong", {}, playerName(game, side)),
      el("small", {}, ratingText(game.seats[side])),
    ),
  );
  const date = new Date(game.created_at).toLocaleDateString(language, { dateStyle: "medium" });
  const details = [games[game.game].name, termsText(game), ...(game.outcome ? [date] : [])];
  const { text, tone } = standing(game);
  const about = el(
    "span",
    { class: "about-game" },
    ...players,
    el("small", {}, details.join(" · ")),
    el("span", { class: `outcome ${tone}` }, text),
  );
  const attributes = { class: "game-card", href: `/g/${game.id}`, "data-game": game.game };
  return el("a", attributes, board, about);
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
  if (side === game.turn) return { text: t("Your turn"), tone: "good" };
  return { text: t("{side} to move", { side: games[game.game].sides[game.turn] }), tone: "" };
}
