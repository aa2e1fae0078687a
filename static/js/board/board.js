// A board that can be played on: a renderer, with one overlay and one input layer over it.
import { Cells } from "./cells.js";
import { endsOf, sideOf } from "./geometry.js";
import { listenForKeys } from "./keyboard.js";
import { listenForPointer } from "./pointer.js";
import { Promotion } from "./promotion.js";
import { Shapes } from "./shapes.js";

/** @import { Side, Words } from "../types.js" */
/** @import { Pieces } from "./geometry.js" */
/** @import { Renderer } from "./renderers.js" */

/**
 * @typedef {object} View
 * @property {Pieces} pieces
 * @property {boolean} flipped
 * @property {Side | null} movable whose pieces can be lifted
 * @property {string[]} legal empty on the opponent's turn
 * @property {boolean} showsTargets
 * @property {string | null} lastMove
 * @property {string | null} premove
 * @property {string | null} hint
 * @property {string | null} check
 * @property {string | null} warned
 * @property {string[]} [fainter] shapes that matter less than the hint
 */

const SLIDE_MS = 160;
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  /** @type {string | null} */
  lifted = null;
  /** @type {string | null} the square that a dragged piece is over */
  hovered = null;
  /** @type {string | null} where a piece has just been dropped, so that it does not slide there */
  droppedOn = null;
  #wasLiftedOutOfTurn = false;
  #drawn = "";

  /**
   * @param {HTMLElement} element
   * @param {Renderer} renderer
   * @param {Words} words
   * @param {View} view
   * @param {{onMove(move: string, isPremove: boolean): void, onCancel(): void}} listener
   */
  constructor(element, renderer, words, view, listener) {
    this.renderer = renderer;
    this.view = view;
    this.listener = listener;
    this.drawing = renderer.mount(element);
    this.cells = new Cells(element, renderer.geometry, words);
    this.shapes = new Shapes(element, renderer.geometry);
    this.promotion = new Promotion(element, renderer, words);
    listenForPointer(this);
    listenForKeys(this);
    this.show(view);
  }

  /** @param {View} view */
  show(view) {
    const before = this.view;
    this.view = view;
    const look = JSON.stringify([
      [...view.pieces].sort(),
      view.flipped,
      this.renderer.pieceUrl("k"),
    ]);
    if (look !== this.#drawn) {
      this.#drawn = look;
      this.drawing.draw(view.pieces, view.flipped);
      if (before.flipped === view.flipped) this.#slide(before.pieces);
      this.shapes.clear();
      this.promotion.close();
    }
    if (!view.movable) this.promotion.close();
    if (this.lifted && !this.canLift(this.lifted)) this.lifted = null;
    this.mark();
  }

  mark() {
    this.cells.show(this.view, this.lifted, this.hovered);
    this.shapes.show(this.view.flipped, this.view.hint, this.view.fainter);
  }

  /** @param {string} square */
  canLift(square) {
    const piece = this.view.pieces.get(square);
    return piece !== undefined && sideOf(piece) === this.view.movable;
  }

  /** @param {string | null} square */
  lift(square) {
    this.lifted = square;
    if (square) this.#wasLiftedOutOfTurn = this.view.legal.length === 0;
    this.mark();
  }

  /**
   * A press on a square: it lifts a piece, places the lifted one, or cancels.
   * @param {string} square
   */
  press(square) {
    this.shapes.clear();
    if (this.canLift(square)) this.lift(square);
    else if (this.lifted) this.place(square);
    else this.listener.onCancel();
    this.mark();
  }

  /**
   * Put the lifted piece down. An illegal move is passed on too, so that the server can say why.
   * @param {string} target
   */
  async place(target) {
    const move = `${this.lifted}${target}`;
    const choices = this.view.legal.filter((each) => each.startsWith(move));
    this.lift(null);
    const chosen = choices.length > 1 ? await this.promotion.ask(choices, this.view.movable) : move;
    if (chosen) this.listener.onMove(chosen, this.#wasLiftedOutOfTurn);
  }

  /**
   * Slide each piece that has arrived from a square that its like has left.
   * @param {Pieces} before
   */
  #slide(before) {
    const { pieces, flipped } = this.view;
    const left = [...before].filter(([square, piece]) => pieces.get(square) !== piece);
    const arrived = [...pieces].filter(([square, piece]) => before.get(square) !== piece);
    if (prefersStillness.matches || arrived.length > 2) return;
    for (const [target, piece] of arrived) {
      const origin = left.find((each) => each[1] === piece)?.[0];
      if (!origin || target === this.droppedOn) continue;
      const [from, to] = endsOf(origin + target).map((square) =>
        this.renderer.geometry.placeOf(square, flipped),
      );
      const start = `${100 * (from[0] - to[0])}% ${100 * (from[1] - to[1])}%`;
      const frames = { translate: [start, "0 0"], zIndex: [4, 4] };
      this.drawing.pieceOn(target)?.animate(frames, { duration: SLIDE_MS, easing: "ease-out" });
    }
  }
}
