// The pairings, the standings, the cross table and the players, one at a time.
import { all, byId, el, field, icon, update } from "../dom.js";
import { language, me, t } from "../site.js";
import { updateInPlace } from "./controls.js";
import { crossTable, crossTableNotes } from "./cross-table.js";
import { ownBoard } from "./own-board.js";
import { pairingsTable, plainResult, standingsTable, tieBreakNotes } from "./tables.js";

/** @import { Child } from "../dom.js" */
/** @import { Feed } from "./feed.js" */
/** @import { Board, Standing } from "./types.js" */

/** @param {Feed} feed */
export function setUpTabs(feed) {
  const form = byId("tabs", HTMLFormElement);
  const [tab, round] = [field(form, "tab"), field(form, "round")];
  let phase = "";

  function draw() {
    const { event } = feed;
    // The choice is the visitor's, until a round begins or the tournament ends.
    if (phase !== `${event.status} ${event.round}`) {
      phase = `${event.status} ${event.round}`;
      const numbers = event.rounds.map((_, index) => index + 1);
      const options = numbers.map((number) =>
        el("option", { value: `${number}` }, t("Round {number}", { number })),
      );
      update(round, ...options);
      [tab.value, round.value] = [likeliestTab(feed), `${event.round}`];
    }
    const isEmpty = tab.value === "players" ? !event.player_count : !event.round;
    for (const part of all("[data-tab]")) part.hidden = part.dataset.tab !== tab.value;
    round.hidden ||= isEmpty;
    const [content, notes] = isEmpty
      ? [emptyText(tab.value)]
      : shown(feed, tab.value, Number(round.value));
    updateInPlace(byId("shown"), content);
    update(byId("notes"), notes);
  }
  form.addEventListener("change", draw);
  feed.draws(draw);
}

/** @param {Feed} feed */
function likeliestTab({ event, isOrganiser }) {
  if (event.status === "open") return "players";
  const hasFinished = ownBoard(event)?.result && !isOrganiser;
  return event.status === "over" || hasFinished ? "standings" : "pairings";
}

/** @param {string} tab */
function emptyText(tab) {
  const text =
    tab === "players"
      ? t("Nobody has joined yet.")
      : t("This fills in when the organiser starts the first round.");
  return el("p", { class: "empty" }, text);
}

/**
 * @param {Feed} feed
 * @param {string} tab
 * @param {number} round
 * @returns {Child[]} the table, and what explains it
 */
function shown(feed, tab, round) {
  const { event } = feed;
  if (tab === "standings") return [standingsTable(event), tieBreakNotes(event)];
  if (tab === "cross") return [crossTable(event), crossTableNotes(event)];
  if (tab === "pairings") {
    return [pairingsTable(event, event.rounds[round - 1], (board) => result(feed, round, board))];
  }
  const players = [...event.standings].sort((a, b) => a.name.localeCompare(b.name, language));
  return [el("ul", { class: "entrants" }, ...players.map((each) => entrant(feed, each)))];
}

/**
 * @param {Feed} feed
 * @param {number} round
 * @param {Board} board
 */
function result(feed, round, board) {
  const hasBegun = (feed.games.get(board.game_id)?.plies ?? 2) >= 2;
  const onScreen = hasBegun ? t("Playing") : t("Not started");
  const onWood = feed.isOrganiser ? t("Enter result") : t("On wood");
  const content = board.result ? plainResult(board) : board.game_id ? onScreen : onWood;
  const key = `board ${round} ${board.board}`;
  const look = board.result ? "result" : `result ${board.game_id && hasBegun ? "live" : "open"}`;
  if (feed.isOrganiser && board.second) {
    const title = t("Round {round}, board {board}", { round, board: board.board });
    return el("button", { class: look, value: key, "data-key": key, title }, content);
  }
  if (!board.game_id) return el("span", { class: "result" }, content);
  return el(
    "a",
    { class: `button ${look}`, href: `/g/${board.game_id}`, "data-key": key },
    content,
  );
}

/**
 * @param {Feed} feed
 * @param {Standing} player
 */
function entrant(feed, { id, name, rating, user_id, attendance }) {
  const tag = { present: "", absent: t("Absent next round"), withdrawn: t("Withdrawn") }[
    attendance
  ];
  const device = user_id ? t("Has a screen") : t("On wood");
  const label = t("Change {name}", { name });
  const key = `player ${id}`;
  const change = { class: "icon-button", value: key, "data-key": key, "aria-label": label };
  return el(
    "li",
    user_id === me?.id ? { "aria-current": "true" } : {},
    el(
      "span",
      { role: "img", title: device, "aria-label": device },
      icon(user_id ? "smartphone" : "grid-3x3"),
    ),
    el(
      "span",
      {},
      name,
      " ",
      rating ? el("small", {}, `${rating} `) : "",
      tag && el("span", { class: "tag" }, tag),
    ),
    feed.isOrganiser && el("button", change, icon("pencil")),
  );
}
