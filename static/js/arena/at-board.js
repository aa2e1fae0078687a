// An arena's game shows the time left, and afterwards leads to the standings or the next board.

import { byId, draw, html, icon } from "../dom.js";
import { onPress } from "../forms.js";
import { toast, toastError } from "../messages.js";
import { leaveAfterGame } from "../play/leaving.js";
import { askUnlessGone } from "../polling.js";
import { t } from "../site.js";
import { ArenaFeed, noteVisit } from "./feed.js";
import { pauseButton } from "./own-card.js";
import { scoreText, statusText, timeText } from "./words.js";

/** @import { Table } from "../play/table.js" */

const LAST_LOOK_MS = 4000; // half of the rest between games, which leaves time to pause

/** @param {Table} table */
export async function setUpArenaGame(table) {
  const tag = `${table.state.tournament_id}`;
  const isPlaying = () => Boolean(table.ownSide && !table.state.outcome);
  if (isPlaying()) noteVisit(table.state.id);
  leaveAfterGame(table, `/a/${codeOf(tag)}`, LAST_LOOK_MS);

  const panel = byId("tournament");
  const feed = await feedOf(tag);
  const forget = () => Object.assign(table, { isTournamentDeleted: true, isLeaving: false });
  if (!feed) return forget().redraw();

  const seconds = feed.arena.first_move_ms / 1000;
  if (isPlaying() && table.state.plies < 2) {
    toast(t("Make your first move within {seconds} s.", { seconds }));
  }
  let counts = true;
  feed.draws(() => {
    panel.hidden = feed.status === "deleted";
    drawPanel(panel, feed);
    if (panel.hidden) return forget().redraw();
    if (counts && feed.arena.status === "over" && isPlaying()) {
      toast(t("The arena is over. You can finish this game, but it does not count."));
      counts = false;
    }
    // Also someone who is watching another game while they wait.
    if (!isPlaying()) feed.goToNewBoard();
  });
  onPress(panel, (path) => feed.send(path).catch(toastError));
  setInterval(() => drawPanel(panel, feed), 1000);
  if (feed.arena.status !== "over") feed.follow(() => isPlaying() || !feed.own);
}

/**
 * For a page on which a player may linger between games.
 * @param {string} tag a game's `tournament_id`
 */
export async function watchForNextGame(tag) {
  const feed = await feedOf(tag);
  if (!feed?.own || feed.arena.status === "over") return;
  feed.draws(() => feed.goToNewBoard());
  feed.follow();
}

/**
 * @param {string} tag
 * @returns {Promise<ArenaFeed | null>} null if the arena has been deleted
 */
async function feedOf(tag) {
  const arena = await askUnlessGone(`arenas/${codeOf(tag)}`);
  return arena && new ArenaFeed(arena);
}

/** @param {string} tag */
function codeOf(tag) {
  return tag.replace("arena-", "");
}

/**
 * @param {HTMLElement} panel
 * @param {ArenaFeed} feed
 */
function drawPanel(panel, feed) {
  const { arena, own } = feed;
  const time = arena.status === "running" ? ` ${timeText(feed.leftMs)}` : "";
  const about = html`<span>
    <a href="/a/${arena.id}">${arena.name}</a> · ${statusText(arena)}${time}<br>
    ${own ? html`${scoreText(arena, own)}<br>` : null}
    ${pauseButton(feed)}
  </span>`;
  draw(panel, icon("zap"), about);
}
