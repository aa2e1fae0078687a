// Tells a player where they stand, and where to sit.

import { pointsText } from "../describe.js";
import { byId, el, icon, update } from "../dom.js";
import { games, me, t } from "../site.js";
import { ownBoard, ownPlace } from "./own-board.js";

/** @import { Feed } from "./feed.js" */
/** @import { Board, Standing, Tournament } from "./types.js" */

/** @param {Feed} feed */
export function setUpOwnCard(feed) {
  feed.draws(() => {
    const { event } = feed;
    const board = ownBoard(event);
    const [headline, detail] = situation(event, board);
    const isDue = Boolean(board && !board.result);
    byId("own").hidden = !headline;
    byId("own").classList.toggle("due", isDue);
    const href = isDue && board?.game_id && `/g/${board.game_id}`;
    update(
      byId("own"),
      el("strong", {}, headline),
      el("span", {}, detail),
      href &&
        el("a", { class: "button primary", href }, t("Go to your board"), icon("arrow-right")),
    );
  });
}

/**
 * @param {Tournament} event
 * @param {Board | undefined} board
 */
function situation(event, board) {
  const own = ownPlace(event);
  const claim = event.claims.find((each) => each.user_id === me?.id);
  if (claim && event.status !== "over") {
    const name = `${event.standings.find(({ id }) => id === claim.entrant)?.name}`;
    return [t("Ask the organiser to let you in"), t("You asked to play as {name}.", { name })];
  }
  if (!own) return [];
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
  if (own.attendance === "absent") {
    return [t("You sit out the next round"), t("Tell the organiser if you can play after all.")];
  }
  if (!board) {
    const late = event.round ? `${t("You play from the next round.")} ` : "";
    return [t("You are in, {name}", { name: own.name }), late + keepOpen];
  }
  if (!board.second) return [t("You have a bye this round"), score];
  const isLast = event.round >= event.planned_rounds;
  return [isLast ? t("Waiting for the last results") : t("Waiting for the next round"), score];
}

/**
 * @param {Tournament} event
 * @param {Standing} own
 * @param {Board} board
 */
function atBoard(event, own, board) {
  const isFirst = board.first === own.name;
  const seat = t("You play {side} against {name}.", {
    side: games[event.game].sides[isFirst ? "first" : "second"],
    name: `${isFirst ? board.second : board.first}`,
  });
  const onWood = t("Play on a wooden board, and tell the organiser the result.");
  return [
    t("Round {round}, board {board}", { round: event.round, board: board.board }),
    board.game_id ? seat : `${seat} ${onWood}`,
  ];
}
