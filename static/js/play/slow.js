// What a slow game adds to the status: its deadline, confirming a move, and the next game.
import { deadlineText } from "../describe.js";
import { byId } from "../dom.js";
import { t } from "../site.js";
import { waiting } from "../waiting.js";
import { Trial } from "./trial.js";

/** @import { ActionName } from "./actions.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Situation } from "./situation.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {Situation} usual
 * @returns {Situation}
 */
export function slowSituation(table, usual) {
  const { state, trial, proposed, sent, isOwnTurn } = table;
  if (!state.days) return usual;
  const isLive = table.cursor === null;
  if (trial && isLive) {
    /** @type {ActionName[]} */
    const play = isOwnTurn ? ["playTried"] : [];
    return {
      headline: t("Trying moves"),
      detail: trial.text || t("Move for both sides. Your opponent sees nothing."),
      tone: "urgent",
      actions: ["undoTried", ...play, "stopTrying"],
    };
  }
  const time = state.move_by ? deadlineText(state.move_by) : "";
  const deadline = isOwnTurn ? t("Move by {time}", { time }) : t("To move by {time}", { time });
  const detail = usual.detail || (time && deadline);
  if (proposed && isLive) {
    const tone = usual.tone === "warning" ? "warning" : "urgent";
    return { headline: t("Send this move?"), detail, tone, actions: ["cancelMove", "confirmMove"] };
  }
  if (sent && table.isConnected) return { ...usual, headline: t("Sending…"), detail };
  if (!table.ownSide || usual.tone === "urgent") return { ...usual, detail };
  /** @type {(ActionName | false)[]} */
  const extras = [
    !isOwnTurn && waiting.games.length > 0 && "nextWaiting",
    !(state.outcome || sent) && "canTry" in byId("table").dataset && "tryMoves",
  ];
  const actions = [...extras.filter((name) => name !== false), ...usual.actions];
  return { ...usual, detail, actions };
}

/**
 * @param {Table} table
 * @param {Connection} connection
 */
export function slowActions(table, connection) {
  /**
   * @param {Trial | null} trial
   * @param {string | null} proposed
   */
  function show(trial, proposed = null) {
    Object.assign(table, { trial, proposed });
    table.lookAt(table.state.plies);
  }

  function confirmMove() {
    const { proposed: move, state } = table;
    table.proposed = null;
    if (move) connection.move({ step: state.step, move, think_ms: 0 });
  }

  const hasTriedNothing = () => !table.trial?.steps.length;
  return {
    confirmMove: { label: t("Send the move"), symbol: "check", look: "primary", run: confirmMove },
    cancelMove: { label: t("Go back"), symbol: "x", look: "", run: () => show(null) },
    nextWaiting: {
      label: t("Next game"),
      symbol: "arrow-right",
      look: "primary tool",
      run: () => location.assign(`/g/${waiting.games[0]}`),
    },
    tryMoves: {
      label: t("Try moves"),
      symbol: "hand",
      look: "tool",
      run: () => show(new Trial(table)),
    },
    undoTried: {
      label: t("Undo"),
      symbol: "arrow-left",
      look: "tool repeats",
      run: () => table.trial?.undo(),
      isOff: hasTriedNothing,
    },
    playTried: {
      label: t("Play the first"),
      symbol: "check",
      look: "tool",
      run: () => show(null, table.trial?.steps[0].move),
      isOff: hasTriedNothing,
    },
    stopTrying: { label: t("Back to the game"), symbol: "x", look: "tool", run: () => show(null) },
  };
}
