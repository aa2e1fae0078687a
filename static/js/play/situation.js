// The one thing that most needs the visitor's attention, and what they can do about it.
import { other, playerName, verdict, winnerOf } from "../describe.js";
import { t } from "../site.js";
import { AWAY_SHOWN_AFTER_MS } from "./players.js";

/** @import { Outcome, Proposal, State } from "../types.js" */
/** @import { ActionName } from "./actions.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {object} Situation
 * @property {string} headline
 * @property {string} [detail]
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
  if (outcome) return (tournament_id ? afterTournamentGame : afterGame)(table, outcome);
  const situation = offerReceived(table) ?? absence(table, choseToWait) ?? inPlay(table);
  // Nothing may hide a warning, since the next move can lose by it.
  return warning
    ? { ...situation, detail: warningText(table, warning), tone: "warning" }
    : situation;
}

/**
 * @param {Table} table
 * @param {Proposal} what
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
  const hasLeft = table.ownSide && table.awayFor(other(table.ownSide)) >= state.claim_after_ms;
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
  if (state.rematch_id) actions.unshift("nextGame");
  else if (table.ownSides.some((side) => !state.rematch_asked_by.includes(side)))
    actions.unshift("rematch");
  return { headline, detail: why, tone, actions };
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
  return state.plies > 1 ? ["review"] : [];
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
  if (away < AWAY_SHOWN_AFTER_MS || state.plies < 2) return null;
  const text = t("{name} is away", { name: opponentName(table) });
  if (state.tournament_id) {
    return { ...inPlay(table), detail: `${text}. ${t("Tell the organiser.")}` };
  }
  const seconds = Math.ceil((state.claim_after_ms - away) / 1000);
  if (seconds <= 0 && !choseToWait) {
    const detail = turnText(table);
    return { headline: text, detail, tone: "urgent", actions: ["claimWin", "claimDraw", "wait"] };
  }
  const playing = inPlay(table);
  if (seconds <= 0)
    return { ...playing, detail: text, actions: [...playing.actions, "stopWaiting"] };
  return {
    ...playing,
    detail: `${text}. ${t("You can end the game in {seconds} s.", { seconds })}`,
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
    state.plies < 2 && !state.tournament_id ? "abort" : "resign",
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
  return table.isComputerReady ? t("The computer is thinking…") : t("The computer is warming up…");
}

/** @param {Table} table */
function remark(table) {
  const { state } = table;
  if (table.cursor !== null) return t("This is an earlier position. Tap the board to return.");
  if (!table.isComputerReady) return t("On a first launch the computer needs about a minute.");
  if (isOffered(table, "takeback", "own")) return t("Takeback requested");
  if (isOffered(table, "draw", "own")) return t("Draw offered");
  if (state.clock && state.plies < 2) return t("The clocks start once both sides have moved.");
  return table.ownSides.length ? "" : t("You are watching");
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
