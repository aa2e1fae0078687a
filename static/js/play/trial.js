// Moves tried out for both sides on a slow game's board. No engine is asked, and nothing is played.
import { api } from "../api.js";
import { PASS } from "../board/geometry.js";
import { bareView } from "../board/views.js";
import { toastError } from "../messages.js";
import { notationFor } from "../preferences.js";

/** @import { Reached } from "../wire.js" */
/** @import { View } from "../board/board.js" */
/** @import { Geometry } from "../board/geometry.js" */
/** @import { Table } from "./table.js" */

const MOVES_SHOWN = 6;

export class Trial {
  /** @type {Reached[]} */
  steps = [];
  /** @type {string | null} a move that the rules have yet to answer */
  #asked = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  get #position() {
    const { position, turn, legal } = this.table.state;
    return this.steps.at(-1)?.position ?? { ...position, turn, legal };
  }

  /**
   * Resolves to whether the move was legal.
   * @param {string} move
   * @param {string} [notation] that it was typed in
   */
  async play(move, notation) {
    if (this.#asked) return false;
    const { fen } = this.#position;
    this.#asked = move;
    this.table.redraw();
    const asked = { game: this.table.state.game, fen, move, notation };
    const reached = await api("analysis/move", asked).catch(toastError);
    if (reached && fen === this.#position.fen) this.steps.push(reached);
    this.#asked = null;
    this.table.redraw();
    if (reached && this.#position.legal.includes(PASS)) await this.play(PASS);
    return Boolean(reached);
  }

  undo() {
    if (this.steps.pop()?.move === PASS) this.steps.pop();
    this.table.redraw();
  }

  /** The last few moves, as the visitor reads them. */
  get text() {
    const notation = notationFor(this.table.state.game);
    const written = this.steps.map(({ position }) => position.written?.[notation]);
    return [...(written.length > MOVES_SHOWN ? ["…"] : []), ...written.slice(-MOVES_SHOWN)].join(
      " ",
    );
  }

  /**
   * @param {Geometry} geometry
   * @returns {View}
   */
  view(geometry) {
    const { turn, legal } = this.#position;
    const lastMove = this.steps.at(-1)?.move ?? this.table.state.moves.at(-1);
    const landed = legal.find((move) => move === this.#asked);
    return {
      ...bareView(geometry, this.#position, lastMove, landed),
      flipped: this.table.nearSide === "second",
      movable: this.#asked || legal.length === 0 ? null : turn,
      legal,
    };
  }
}
