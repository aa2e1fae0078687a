// Joins the board to the game: what it shows, and moves made on it, ahead of time or by typing.

import { soundMove } from "../board/announcing.js";
import { Board } from "../board/board.js";
import { endsOf, endsOnOwn, lastMoveOf } from "../board/geometry.js";
import { setUpDrawing } from "../board/pointer.js";
import { bareView } from "../board/views.js";
import { byId, field, moveFocus } from "../dom.js";
import { confirm } from "../messages.js";
import { notationFor } from "../preferences.js";
import { t } from "../site.js";

/** @import { View } from "../board/board.js" */
/** @import { Renderer } from "../board/renderers.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {Connection} connection
 * @param {Renderer} renderer
 */
export function setUpBoard(table, connection, renderer) {
  /**
   * @param {string} move
   * @param {{premove?: boolean, notation?: string}} extras
   */
  function send(move, extras = {}) {
    const { step, legal, fen } = table.state;
    const pieces = renderer.geometry.piecesIn(fen);
    const captured = pieces.has(endsOf(move)[1]) && !endsOnOwn(pieces, move);
    if (legal.includes(move)) {
      soundMove({ captured });
      table.soundedStep = step;
    }
    return connection.move({ step, move, think_ms: Math.round(table.elapsed), ...extras });
  }

  /**
   * @param {string} move
   * @param {string} [notation] that it was typed in
   */
  function holdForLater(move, notation) {
    const [{ step, plies }, ahead] = [table.state, table.sent ? 2 : 1];
    table.premove = { move, notation, step: step + ahead, plies: plies + ahead };
    table.redraw();
    return true;
  }

  const board = new Board(byId("board"), renderer, table.words, viewOf(table, renderer), {
    onMove(move, premove) {
      if (table.trial) return void table.trial.play(move);
      const { days, strict, legal } = table.state;
      // An illegal move goes at once, so that the server says why, unless it would be a foul.
      if (days && (strict || legal.includes(move))) {
        table.proposed = move;
        return table.redraw();
      }
      if (table.isOwnTurn && !table.sent) return void send(move, { premove });
      holdForLater(move);
    },
    onCancel() {
      table.premove = null;
      table.lookAt(table.state.outcome ? table.shownPly : table.state.plies);
    },
  });
  setUpDrawing(board);
  table.draws(() => board.show(viewOf(table, renderer)));

  table.onState(() => {
    const { premove, state } = table;
    if (!premove) return;
    // A takeback raises the step but not the plies, and so cancels the premove.
    const isOnCourse = !state.outcome && premove.step - state.step === premove.plies - state.plies;
    if (isOnCourse && state.step < premove.step) return;
    table.premove = null;
    const { notation } = premove;
    // A pawn that promotes by premove becomes a queen, which is listed first.
    const move = notation
      ? premove.move
      : state.legal.find((each) => each.startsWith(premove.move));
    if (isOnCourse && state.step === premove.step && move) send(move, { premove: true, notation });
  });

  /**
   * @param {string} move
   * @param {string} notation
   */
  async function playTyped(move, notation) {
    const { days, step } = table.state;
    if (table.trial) return table.trial.play(move, notation);
    if (days && table.isOwnTurn) {
      const isMeant = await confirm(t("Play {move}?", { move }), t("Send the move"));
      if (!isMeant || step !== table.state.step) return false;
    }
    const isEarly = !days && table.ownSide && (!table.isOwnTurn || table.sent);
    return isEarly ? holdForLater(move, notation) : send(move, { notation });
  }

  const form = byId("typed", HTMLFormElement);
  const input = field(form, "move");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const notation = notationFor(table.state.game);
    const text = input.value.trim();
    if (text && (await playTyped(text, notation))) input.value = "";
    else input.select();
  });
  table.draws(() => {
    const example = table.words.examples[notationFor(table.state.game)];
    form.hidden = table.state.status !== "playing" || table.ownSides.length === 0;
    if (form.hidden && document.activeElement === input) moveFocus(byId("actions"));
    input.placeholder = t("Type a move, like {example}", { example });
  });
}

/**
 * @param {Table} table
 * @param {Renderer} renderer
 * @returns {View}
 */
function viewOf(table, renderer) {
  const { state, shownPly, hint } = table;
  const isLive = table.cursor === null;
  if (table.trial && isLive) return table.trial.view(renderer.geometry);
  const sent = isLive ? (table.sent?.move ?? table.proposed) : null;
  const lastMove = lastMoveOf(state.moves, shownPly);
  // A slow game has no premoves, since they would go unconfirmed.
  const canMove = isLive && (state.days ? table.isOwnTurn && !sent : state.status === "playing");
  const onOneScreen = table.ownSides.length === 2 && !sent ? state.turn : null;
  return {
    ...bareView(renderer.geometry, table.history[shownPly], lastMove, sent),
    flipped: table.nearSide === "second",
    movable: canMove ? (table.ownSide ?? onOneScreen) : null,
    legal: table.isOwnTurn && !sent ? state.legal : [],
    showsTargets: !state.strict, // they would give away the faults
    premove: isLive && table.premove && !table.premove.notation ? table.premove.move : null,
    threatened: table.isOwnTurn ? [] : state.legal.map((move) => endsOf(move)[1]),
    hint: canMove && !sent && hint?.step === state.step ? hint.move : null,
    warned: isLive && !sent ? (state.warning_target?.square ?? null) : null,
  };
}
