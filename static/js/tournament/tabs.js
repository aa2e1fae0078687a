// The pairings, the standings, the cross table and the players, one at a time.
import { personLink } from "../describe.js";
import { all, byId, draw, field, html, icon, nothing, repeat } from "../dom.js";
import { language, me, t } from "../site.js";
import { crossTable, crossTableNotes } from "./cross-table.js";
import { ownBoard } from "./own-board.js";
import { nextBye } from "./parts.js";
import { pairingsTable, plainResult, plainValue, standingsTable, teamsTable } from "./tables.js";
import { tieBreakNotes } from "./tiebreaks.js";

/** @import { BoardView, StandingView } from "../wire.js" */
/** @import { Content } from "../dom.js" */
/** @import { Part } from "./parts.js" */
/** @import { Feed } from "./feed.js" */

/** @param {Feed} feed */
export function setUpTabs(feed) {
  const form = byId("tabs", HTMLFormElement);
  const [tab, round] = [field(form, "tab"), field(form, "round")];
  const section = field(form, "section");
  let [phase, shownSection] = ["", feed.part.section];
  let isPicked = false; // a tab that the visitor picked stays while they look through the sections

  function drawTab() {
    const event = feed.part;
    drawSections(feed, section);
    // The choice is the visitor's, until a round begins or the tournament ends.
    if (phase !== `${event.status} ${event.round}`) {
      phase = `${event.status} ${event.round}`;
      const numbers = event.rounds.map((_, index) => index + 1);
      const options = numbers.map(
        (number) => html`<option value=${number}>${t("Round {number}", { number })}</option>`,
      );
      draw(round, options);
      round.value = `${event.round}`;
      isPicked &&= shownSection !== event.section;
      if (!isPicked) tab.value = likeliestTab(feed);
    }
    shownSection = event.section;
    const isEmpty = tab.value === "players" ? !event.player_count : !event.round;
    for (const part of all("[data-tab]")) part.hidden = part.dataset.tab !== tab.value;
    round.hidden ||= isEmpty;
    const [content, notes] = isEmpty
      ? [emptyText(tab.value)]
      : shown(feed, tab.value, Number(round.value));
    draw(byId("shown"), content);
    draw(byId("notes"), notes);
  }
  form.addEventListener("change", ({ target }) => {
    if (target === section) feed.chosen = Number(section.value);
    else if (target !== round) isPicked = true;
    feed.redraw();
  });
  feed.draws(drawTab);
}

/**
 * @param {Feed} feed
 * @param {HTMLInputElement} select
 */
function drawSections(feed, select) {
  const { sections, standings } = feed.event;
  const options = feed.sectionIds.map((id) => {
    const name = sections.find((each) => each.id === id)?.name ?? t("No section");
    const count = standings.filter((row) => row.section === id).length;
    return html`<option value=${id}>${name} (${count})</option>`;
  });
  draw(select, options);
  select.value = `${feed.part.section}`;
  select.hidden = !sections.length;
}

/** @param {Feed} feed */
function likeliestTab({ part: event, entersResults }) {
  if (event.status === "open") return "players";
  const hasFinished = ownBoard(event)?.result && !entersResults;
  return event.status === "over" || hasFinished ? "standings" : "pairings";
}

/** @param {string} tab */
function emptyText(tab) {
  const text =
    tab === "players"
      ? t("Nobody has joined yet.")
      : t("This fills in when the organiser starts the first round.");
  return html`<p class="empty">${text}</p>`;
}

/**
 * @param {Feed} feed
 * @param {string} tab
 * @param {number} round
 * @returns {Content[]} the table, and what explains it
 */
function shown(feed, tab, round) {
  const event = feed.part;
  if (tab === "standings")
    return [standingsTable(event, pressableValue), [tieBreakNotes(event), teams(feed)]];
  if (tab === "cross") return [crossTable(event), crossTableNotes(event)];
  if (tab === "pairings") {
    return [pairingsTable(event, event.rounds[round - 1], (board) => result(feed, round, board))];
  }
  const players = [...event.standings].sort((a, b) => a.name.localeCompare(b.name, language));
  return [
    html`<ul class="entrants">
      ${repeat(
        players,
        ({ id }) => id,
        (each) => entrant(feed, event, each),
      )}
    </ul>`,
  ];
}

/**
 * @param {StandingView} player
 * @param {string} code
 */
function pressableValue(player, code) {
  const text = plainValue(player, code);
  if (player.tiebreaks[code] === null) return text;
  const [key, title] = [`sum ${player.id} ${code}`, t("Show the sum")];
  return html`<button class="value" value=${key} title=${title}>${text}</button>`;
}

/** @param {Feed} feed */
function teams({ event, part }) {
  if (!event.team_size) return null;
  const whole = html`<h2>${t("Teams, all sections")}</h2>${teamsTable(event, 0)}`;
  return html`<div class="stack team-results">
    <h2>${t("Teams")}</h2>
    ${teamsTable(event, part.section)}
    ${event.sections.length ? whole : null}
  </div>`;
}

/**
 * @param {Feed} feed
 * @param {number} round
 * @param {BoardView} board
 */
function result(feed, round, board) {
  const hasBegun = (feed.games.get(board.game_id)?.plies ?? 2) >= 2;
  const onScreen = hasBegun ? t("Playing") : t("Not started");
  const overTheBoard = feed.entersResults ? t("Enter result") : t("Over the board");
  const content = board.result ? plainResult(board) : board.game_id ? onScreen : overTheBoard;
  const key = `board ${round} ${board.board}`;
  const look = board.result ? "result" : `result ${board.game_id && hasBegun ? "live" : "open"}`;
  if (feed.entersResults && board.second) {
    const title = t("Round {round}, board {board}", { round, board: board.board });
    return html`<button class=${look} value=${key} title=${title}>${content}</button>`;
  }
  if (!board.game_id) return html`<span class="result">${content}</span>`;
  return html`<a class="button ${look}" href="/g/${board.game_id}">${content}</a>`;
}

/**
 * @param {Feed} feed
 * @param {Part} part
 * @param {StandingView} player
 */
function entrant(feed, part, player) {
  const { id, name, rating, user_id, attendance, club } = player;
  const present = nextBye(part, player) ? t("Bye next round") : "";
  const tag = { present, absent: t("Absent next round"), withdrawn: t("Withdrawn") }[attendance];
  const device = user_id ? t("Has a screen") : t("Over the board");
  const label = t("Change {name}", { name });
  const key = `player ${id}`;
  return html`<li aria-current=${user_id === me?.id ? "true" : nothing}>
    <span role="img" title=${device}
      aria-label=${device}>${icon(user_id ? "smartphone" : "grid-3x3")}</span>
    <span>
      ${personLink(name, user_id)}
      ${rating ? html`<small>${rating} </small>` : ""}
      ${tag ? html`<span class="tag">${tag}</span>` : null}
      ${club ? html`<small class="club">${club}</small>` : null}
    </span>
    ${
      feed.isOrganiser
        ? html`<button class="icon-button" value=${key}
      aria-label=${label}>${icon("pencil")}</button>`
        : null
    }
  </li>`;
}
