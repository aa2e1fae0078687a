// For a screen across the room. Standings that do not fit take turns.

import { ArenaFeed } from "../arena/feed.js";
import { setUpHeading } from "../arena/heading.js";
import { standingsTable } from "../arena/standings.js";
import { drawDiagrams } from "../board/diagrams.js";
import { playerName } from "../describe.js";
import { byId, draw, enablePage, html, pageData } from "../dom.js";
import { setUpFullScreen } from "../full-screen.js";
import { ask, poll } from "../polling.js";
import { t } from "../site.js";

/** @import { ArenaGames, Summary } from "../wire.js" */

const ROWS = 14;
const TURN_MS = 8000;
const GAMES_MS = 2000;

const feed = new ArenaFeed(pageData("arena"));
let turn = 0;

setUpHeading(feed);
feed.draws(() => {
  const { arena } = feed;
  const isOpen = arena.status === "open";
  const rows = isOpen ? [...arena.standings].reverse() : arena.standings; // the newest arrival first
  const pages = Math.ceil(rows.length / ROWS) || 1;
  const page = turn % pages;
  byId("wall").dataset.status = arena.status;
  byId("heading").textContent = isOpen
    ? t("Players: {count}", { count: arena.player_count })
    : t("Standings");
  byId("turn").textContent = pages > 1 ? `${page + 1}/${pages}` : "";
  draw(byId("standings"), standingsTable(arena, rows.slice(page * ROWS, (page + 1) * ROWS)));
});

/** @param {Summary} game */
function figure(game) {
  const { family } = byId("live").dataset;
  return html`<figure>
    <p><bdi>${playerName(game, "second")}</bdi></p>
    <span class="board" data-family=${family} data-fen=${game.fen} aria-hidden="true"></span>
    <p><bdi>${playerName(game, "first")}</bdi></p>
  </figure>`;
}

async function refreshGames() {
  const { id, status } = feed.arena;
  /** @type {ArenaGames | null} */
  const reply = status === "running" ? await ask(`arenas/${id}/live`).catch(() => null) : null;
  // The column stays between games, so that the standings keep still.
  byId("live").hidden = status !== "running";
  if (reply) draw(byId("live"), reply.games.map(figure));
  drawDiagrams();
}

const hold = byId("hold");
hold.ariaPressed = "false";
hold.onclick = () => {
  hold.ariaPressed = `${hold.ariaPressed !== "true"}`;
};
setInterval(() => {
  turn += hold.ariaPressed === "true" ? 0 : 1;
  feed.redraw();
}, TURN_MS);

setUpFullScreen();

feed.follow();
refreshGames();
poll(refreshGames, GAMES_MS);
enablePage();
