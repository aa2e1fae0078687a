// Joins the board to the game: what it shows, and moves made on it, ahead of time or by typing.

import { soundMove } from "../board/announcing.js";
import { Board } from "../board/board.js";
import { endsOf } from "../board/geometry.js";
import { bareView } from "../board/views.js";
import { byId, field, moveFocus } from "../dom.js";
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
    const captured = renderer.geometry.piecesIn(fen).has(endsOf(move)[1]);
    if (legal.includes(move)) {
      soundMove({ captured });
      table.soundedStep = step;
    }
    return connection.move({ step, move, think_ms: Math.round(table.elapsed), ...extras });
  }

  const board = new Board(byId("board"), renderer, table.words, viewOf(table, renderer), {
    onMove(move, premove) {
      if (table.isOwnTurn && !table.sent) return void send(move, { premove });
      const ahead = table.sent ? 2 : 1;
      table.premove = { move, step: table.state.step + ahead, plies: table.state.plies + ahead };
      table.redraw();
    },
    onCancel() {
      table.premove = null;
      table.lookAt(table.state.outcome ? table.shownPly : table.state.plies);
    },
  });
  table.draws(() => board.show(viewOf(table, renderer)));

  table.onState(() => {
    const { premove, state } = table;
    if (!premove) return;
    // A takeback raises the step but not the plies, and so cancels the premove.
    const isOnCourse = !state.outcome && premove.step - state.step === premove.plies - state.plies;
    if (isOnCourse && state.step < premove.step) return;
    table.premove = null;
    // A pawn that promotes by premove becomes a queen, which is listed first.
    const move = state.legal.find((each) => each.startsWith(premove.move));
    if (isOnCourse && state.step === premove.step && move) send(move, { premove: true });
  });

  const form = byId("typed", HTMLFormElement);
  const input = field(form, "move");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const notation = notationFor(table.state.game);
    if (input.value.trim() && (await send(input.value, { notation }))) input.value = "";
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
  const sent = isLive ? table.sent : null;
  const lastMove = state.moves[shownPly - 1];
  const canMove = isLive && state.status === "playing";
  const onOneScreen = table.ownSides.length === 2 && !sent ? state.turn : null;
  return {
    ...bareView(renderer.geometry, table.history[shownPly], lastMove, sent?.move),
    flipped: table.nearSide === "second",
    movable: canMove ? (table.ownSide ?? onOneScreen) : null,
    legal: table.isOwnTurn && !sent ? state.legal : [],
    showsTargets: !state.strict, // they would give away the faults
    premove: isLive ? (table.premove?.move ?? null) : null,
    hint: canMove && !sent && hint?.step === state.step ? hint.move : null,
    warned: isLive && !sent ? (state.warning_target?.square ?? null) : null,
  };
}
