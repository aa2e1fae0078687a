// "Play from here": a link to the editor, which judges the position and opens the new-game dialog.
import { byId } from "../dom.js";
import { games } from "../site.js";

export const PLAY_AT_ONCE = "#play";

/**
 * Point the page's #from-here at a position. The server refuses one that fair play guards.
 * @param {string} game
 * @param {{fen: string, mate: boolean}} position
 */
export function linkFromHere(game, { fen, mate }) {
  const link = byId("from-here", HTMLAnchorElement);
  link.hidden = !games[game].has_engine;
  // It keeps its place at a mate, so that stepping through a game moves nothing.
  link.setAttribute("aria-disabled", `${mate}`);
  if (mate) link.removeAttribute("href");
  else link.href = `/editor?${new URLSearchParams({ game, fen })}${PLAY_AT_ONCE}`;
}
