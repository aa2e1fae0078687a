// The one thing that most needs the visitor's attention, and what they can do about it.
import { PASS } from "../board/geometry.js";
import { isOnOneScreen, other, playerName, verdict, winnerOf } from "../describe.js";
import { games, t } from "../site.js";
import { AWAY_SHOWN_AFTER_MS } from "./players.js";

/** @import { Offer, Outcome, State } from "../wire.js" */
/** @import { ActionName } from "./actions.js" */
/** @import { Table } from "./table.js" */

const LEFT_AFTER_MS = 180_000; // a rematch lapses then, in a game with no clock

/**
 * @typedef {object} Situation
 * @property {string} headline
 * @property {string} [detail]
 * @property {string} [countdown] it changes every second, so a screen reader is spared it
 * @property {"" | "good" | "bad" | "urgent" | "warning"} tone
 * @property {ActionName[]} actions
 */

/**
 * @param {Table} table
 * @param {boolean} choseToWait for an opponent who is away
 * @returns {Situation}
 */
export function situationOf(table, choseToWait) {
  const { outcome, warning, tournament_id } = table.state;
  const hasStandings = tournament_id && !table.isTournamentDeleted;
  if (outcome) return (hasStandings ? afterTournamentGame : afterGame)(table, outcome);
  const situation = offerReceived(table) ?? absence(table, choseToWait) ?? inPlay(table);
  // Nothing may hide a warning, since the next move can lose by it.
  if (!warning) return situation;
  return { ...situation, detail: warningText(table, warning), countdown: "", tone: "warning" };
}

/**
 * @param {Table} table
 * @param {Offer["what"]} what
 * @param {"own" | "theirs"} whose
 */
function isOffered({ state, ownSide }, what, whose) {
  const by = ownSide && (whose === "own" ? ownSide : other(ownSide));
  return state.offers.some((offer) => offer.what === what && offer.by === by);
}

/** @param {Table} table */
function opponentName({ state, ownSide }) {
  return playerName(state, other(ownSide ?? "first"));
}

/**
 * @param {Table} table
 * @param {Outcome} outcome
 * @returns {Situation}
 */
function afterGame(table, outcome) {
  const { state } = table;
  if (!state.seats.first || !state.seats.second) {
    return { headline: t("This invitation is no longer open"), tone: "", actions: ["newGame"] };
  }
  const { headline, why, tone } = verdict(state, outcome, table.ownSide);
  const brief = `${headline} · ${why}`;
  const moveOn = state.quick && table.ownSide ? "newOpponent" : "newGame";
  const hasLeft =
    table.ownSide && table.awayFor(other(table.ownSide)) >= (state.claim_after_ms ?? LEFT_AFTER_MS);
  if (isOffered(table, "rematch", "theirs") && !hasLeft) {
    const detail = t("{name} wants a rematch", { name: opponentName(table) });
    return {
      headline: brief,
      detail,
      tone: "urgent",
      actions: ["acceptRematch", "declineRematch", ...review(state)],
    };
  }
  if (isOffered(table, "rematch", "own")) {
    const detail = t("Rematch offered");
    return {
      headline: brief,
      detail,
      tone,
      actions: ["withdrawRematch", ...review(state), moveOn],
    };
  }
  /** @type {ActionName[]} */
  const actions = [...review(state), moveOn];
  const canMeetAgain = !state.tournament_id && !table.opponent?.deleted;
  if (state.rematch_id) actions.unshift("nextGame");
  else if (canMeetAgain && table.ownSides.some((side) => !state.rematch_asked_by.includes(side)))
    actions.unshift("rematch");
  if (table.nextLevel && !state.rematch_id) {
    const detail = table.nextLevel.why;
    return { headline: brief, detail, tone, actions: [...actions.slice(0, -1), "nextLevel"] };
  }
  const wasNotTaken =
    table.ownSide && state.rematch_asked_by.includes(table.ownSide) && !state.rematch_id;
  return { headline, detail: wasNotTaken ? `${why} · ${t("No rematch")}` : why, tone, actions };
}

/**
 * @param {Table} table
 * @param {Outcome} outcome
 * @returns {Situation}
 */
function afterTournamentGame({ state, ownSide, isLeaving }, outcome) {
  const { headline, why, tone } = verdict(state, outcome, ownSide);
  const [result, reason] =
    outcome.reason === "aborted"
      ? [t("The organiser stopped this game"), t("See the standings.")]
      : [headline, why];
  if (!isLeaving) {
    return { headline: result, detail: reason, tone, actions: ["standings", ...review(state)] };
  }
  return {
    headline: reason ? `${result} · ${reason}` : result,
    detail: t("Back to the standings in a moment"),
    tone,
    actions: ["standings", "stay"],
  };
}

/**
 * @param {State} state
 * @returns {ActionName[]}
 */
function review(state) {
  return state.plies > 1 && games[state.game].has_engine ? ["review"] : [];
}

/**
 * @param {Table} table
 * @returns {Situation | null}
 */
function offerReceived(table) {
  const name = opponentName(table);
  const detail = turnText(table);
  if (isOffered(table, "takeback", "theirs")) {
    const headline = t("{name} asks for a takeback", { name });
    return { headline, detail, tone: "urgent", actions: ["acceptTakeback", "declineTakeback"] };
  }
  if (isOffered(table, "draw", "theirs")) {
    const headline = t("{name} offers a draw", { name });
    return { headline, detail, tone: "urgent", actions: ["acceptDraw", "declineDraw"] };
  }
  return null;
}

/**
 * @param {Table} table
 * @param {boolean} choseToWait
 * @returns {Situation | null}
 */
function absence(table, choseToWait) {
  const { state, ownSide } = table;
  const away = ownSide ? table.awayFor(other(ownSide)) : 0;
  if (away < AWAY_SHOWN_AFTER_MS || !haveBothMoved(state)) return null;
  const text = t("{name} is away", { name: opponentName(table) });
  if (state.tournament_id) {
    return { ...inPlay(table), detail: `${text}. ${t("Tell the organiser.")}` };
  }
  if (!ownSide || state.claim_after_ms === null) return { ...inPlay(table), detail: text };
  const seconds = Math.ceil((state.claim_after_ms - away) / 1000);
  if (seconds <= 0 && !choseToWait) {
    const detail = turnText(table);
    /** @type {ActionName[]} */
    const actions = state.can_win[ownSide]
      ? ["claimWin", "claimDraw", "wait"]
      : ["claimDraw", "wait"];
    return { headline: text, detail, tone: "urgent", actions };
  }
  const playing = inPlay(table);
  if (seconds <= 0)
    return { ...playing, detail: text, actions: [...playing.actions, "stopWaiting"] };
  return {
    ...playing,
    detail: `${text}. `,
    countdown: t("You can end the game in {seconds} s.", { seconds }),
  };
}

/**
 * @param {Table} table
 * @returns {Situation}
 */
function inPlay(table) {
  const { state, opponent } = table;
  /** @type {(ActionName | false)[]} */
  const tools = [
    Boolean(opponent?.level) && "hint",
    !(state.rated || state.tournament_id) && "takeback",
    "draw",
    !haveBothMoved(state) && !state.tournament_id ? "abort" : "resign",
  ];
  const actions = table.ownSides.length ? tools.filter((tool) => tool !== false) : [];
  const headline = turnText(table);
  const tone = table.ownSide === state.turn ? "good" : "";
  return { headline, detail: remark(table), tone, actions };
}

/** @param {Table} table */
function turnText(table) {
  const { state, ownSide, words } = table;
  if (table.sent && !table.isConnected) return t("Your move is waiting to be sent…");
  if (ownSide === state.turn) return t("Your turn");
  if (!ownSide) return t("{side} to move", { side: words.sides[state.turn] });
  if (!table.opponent?.level) return t("Your opponent's turn");
  if (table.engineTrouble) return t("The computer cannot play");
  return table.isComputerReady ? t("The computer is thinking…") : t("The computer is warming up…");
}

/** @param {Table} table */
function remark(table) {
  const { state } = table;
  if (state.times?.running && table.isTimeUnknown) {
    return t("The server is silent. If only your device is cut off, the clock is still running.");
  }
  if (table.cursor !== null) return t("This is an earlier position. Tap the board to return.");
  if (table.heldAtStep === state.step) {
    return t(
      "This is from a rated or tournament game in progress. The engine waits until it ends.",
    );
  }
  if (table.engineTrouble) return table.engineTrouble;
  if (!table.isComputerReady) return t("The computer may need a few minutes to start.");
  if (isOffered(table, "takeback", "own")) return t("Takeback requested");
  if (isOffered(table, "draw", "own")) return t("Draw offered");
  if (table.premove?.notation) return t("Premove: {move}", { move: table.premove.move });
  if (state.clock && !haveBothMoved(state) && table.ownSides.length) {
    return t("The clocks start once both sides have moved.");
  }
  if (table.ownSides.length) return "";
  // Whoever has the link to such a game may well have come to play in it.
  const wasInvitation = !(state.public || state.tournament_id || isOnOneScreen(state));
  return wasInvitation ? t("Both seats are taken. You are watching.") : t("You are watching");
}

/**
 * @param {Table} table
 * @param {Outcome} warning
 */
function warningText({ state, words }, warning) {
  const winner = winnerOf(warning);
  const target = state.warning_target;
  if (!winner || !target) return t("The position is repeating. Once more, and it is a draw.");
  const values = {
    side: words.sides[other(winner)],
    piece: words.pieces[target.piece.toLowerCase()],
  };
  return warning.reason === "perpetual-check"
    ? t("Perpetual check: {side} keeps checking the general, and loses by repeating again.", values)
    : t("Perpetual chase: {side} keeps chasing the {piece}, and loses by repeating again.", values);
}

/**
 * The pass of one who gives odds of moves does not count.
 * @param {State} state
 */
function haveBothMoved(state) {
  return state.moves.some((move, ply) => ply % 2 && move !== PASS);
}
