// Tells a player where they stand, and where to sit.

import { pointsText } from "../describe.js";
import { byId, draw, html, icon } from "../dom.js";
import { games, me, t } from "../site.js";
import { ownBoard, ownPlace } from "./own-board.js";
import { nextBye, partOf } from "./parts.js";

/** @import { BoardView, StandingView, Tournament } from "../wire.js" */
/** @import { Part } from "./parts.js" */
/** @import { Feed } from "./feed.js" */

/** @param {Feed} feed */
export function setUpOwnCard(feed) {
  feed.draws(() => {
    const own = ownPlace(feed.event);
    const event = own ? partOf(feed.event, own.section) : feed.part;
    const board = ownBoard(feed.event);
    const [headline, detail] = situation(feed.event, event, board);
    const isDue = Boolean(board && !board.result);
    byId("own").hidden = !headline;
    byId("own").classList.toggle("due", isDue);
    const href = isDue && board?.game_id && `/g/${board.game_id}`;
    draw(
      byId("own"),
      html`<strong>${headline}</strong>`,
      html`<span>${own && event.title ? `${event.title} · ` : ""}${detail}</span>`,
      href
        ? html`<a class="button primary" href=${href}>
          ${t("Go to your board")}
          ${icon("arrow-right")}
        </a>`
        : null,
    );
  });
}

/**
 * @param {Tournament} whole
 * @param {Part} event
 * @param {BoardView | undefined} board
 */
function situation(whole, event, board) {
  const own = ownPlace(whole);
  const claim = event.claims.find((each) => each.user_id === me?.id);
  if (claim && whole.status !== "over") {
    const name = `${whole.standings.find(({ id }) => id === claim.entrant)?.name}`;
    return [t("Ask the organiser to let you in"), t("You asked to play as {name}.", { name })];
  }
  if (me && event.declined.includes(me.id) && event.status !== "over" && !board) {
    return [t("The organiser did not let you in"), t("Check the name, or speak to the organiser.")];
  }
  if (!own) return [];
  if (whole.sections.length && !own.section) {
    return [t("You are in, {name}", { name: own.name }), t("Ask the organiser for your section.")];
  }
  if (board && !board.result) return atBoard(event, own, board);
  const score = t("Points: {points} · Rank: {rank} of {count}", {
    points: pointsText(own.points),
    rank: own.rank,
    count: event.player_count,
  });
  if (event.status === "over")
    return [t("Thank you for playing, {name}", { name: own.name }), score];
  if (own.attendance === "withdrawn") return [t("You have been withdrawn"), score];
  const keepOpen = t("Keep this page open. It will take you to your board.");
  const isLast = event.round > 0 && event.round >= event.planned_rounds;
  if (isLast && !board) return [t("The last round has begun, so there is no game for you"), score];
  if ((own.attendance === "absent" || nextBye(event, own)) && !isLast) {
    return [t("You sit out the next round"), t("Tell the organiser if you can play after all.")];
  }
  if (!board) {
    const late = event.round ? `${t("You play from the next round.")} ` : "";
    return [t("You are in, {name}", { name: own.name }), late + keepOpen];
  }
  if (!board.second) return [t("You have a bye this round"), score];
  return [isLast ? t("Waiting for the last results") : t("Waiting for the next round"), score];
}

/**
 * @param {Tournament} event
 * @param {StandingView} own
 * @param {BoardView} board
 */
function atBoard(event, own, board) {
  const isFirst = board.first === own.name;
  const seat = t("You play {side} against {name}.", {
    side: games[event.game].sides[isFirst ? "first" : "second"],
    name: `${isFirst ? board.second : board.first}`,
  });
  const overTheBoard = t("Play over the board, and tell the organiser the result.");
  return [
    t("Round {round}, board {board}", { round: event.round, board: board.board }),
    board.game_id ? seat : `${seat} ${overTheBoard}`,
  ];
}
