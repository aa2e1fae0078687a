// A board that can be played on: a renderer, with one overlay and one input layer over it.
import { t } from "../site.js";
import { Cells } from "./cells.js";
import { isCovered } from "./covered.js";
import { endsOf, sideOf } from "./geometry.js";
import { listenForKeys } from "./keyboard.js";
import { Picker } from "./picker.js";
import { listenForPointer } from "./pointer.js";
import { Shapes } from "./shapes.js";

/** @import { Side, Words } from "../wire.js" */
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
 * @property {string[]} [threatened] where the opponent, who is to move, can go
 * @property {string[]} [fainter] shapes that matter less than the hint
 * @property {string[]} [saved] a record's own shapes, with their colours
 */

const SLIDE_MS = 160;
const TURN_MS = 190;
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  /** @type {string | null} */
  lifted = null;
  /** @type {string | null} the square that a dragged piece is over */
  hovered = null;
  /** @type {string | null} where a piece has just been dropped, so that it does not slide there */
  droppedOn = null;
  /** Whether a finger draws shapes instead of moving pieces. */
  isDrawing = false;
  /** Called when other pieces are shown. */
  onRedraw = () => {};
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
    this.words = words;
    this.view = view;
    this.listener = listener;
    this.drawing = renderer.mount(element);
    this.cells = new Cells(element, renderer.geometry, words);
    this.shapes = new Shapes(element, renderer.geometry);
    this.picker = new Picker(element, renderer, words);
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
      this.picker.close();
      this.onRedraw();
    }
    if (!view.movable) this.picker.close();
    if (this.lifted && !this.canLift(this.lifted)) this.lifted = null;
    this.mark();
  }

  mark() {
    this.cells.show(this.view, this.lifted, this.hovered);
    this.shapes.show(this.view.flipped, this.view.hint, this.view.fainter, this.view.saved);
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
    if (this.canLift(square) && !this.#isAimedAt(square)) this.lift(square);
    else if (!this.lifted) this.listener.onCancel();
    else {
      this.place(square);
      // The tap on one's own piece may have been a change of mind, so that piece can move next.
      if (this.canLift(square) && this.view.threatened?.includes(square)) this.lift(square);
    }
    this.mark();
  }

  /**
   * Put the lifted piece down. An illegal move is passed on too, so that the server can say why.
   * @param {string} target
   */
  async place(target) {
    const move = this.#castlingTo(target) ?? `${this.lifted}${target}`;
    const choices = this.view.legal.filter((each) => each.startsWith(move));
    this.lift(null);
    const chosen = choices.length > 1 ? await this.#promoted(choices) : move;
    if (chosen) this.listener.onMove(chosen, this.#wasLiftedOutOfTurn);
  }

  /** @param {string[]} moves which differ in their last letter */
  async #promoted(moves) {
    const pieces = moves.map((move) =>
      this.view.movable === "first" ? move[4].toUpperCase() : move[4],
    );
    const piece = await this.picker.ask(t("Promotion"), pieces);
    return piece && moves[pieces.indexOf(piece)];
  }

  /** @param {string} target */
  #castlingTo(target) {
    return this.renderer.castlingFor?.(`${this.lifted}${target}`, this.view, this.words);
  }

  /**
   * Whether a press on one's own piece is a move: castling, or a recapture made ahead of time.
   * @param {string} square
   */
  #isAimedAt(square) {
    if (!this.lifted || this.lifted === square) return false;
    const { legal, threatened = [] } = this.view;
    const castling = this.#castlingTo(square);
    if (!castling) return threatened.includes(square);
    return legal.length === 0 || legal.includes(castling);
  }

  /**
   * Slide each piece that has arrived from a square that its like, or a covered piece, has left.
   * @param {Pieces} before
   */
  #slide(before) {
    const { pieces, flipped } = this.view;
    const left = [...before].filter(([square, piece]) => pieces.get(square) !== piece);
    const arrived = [...pieces].filter(([square, piece]) => before.get(square) !== piece);
    if (prefersStillness.matches || arrived.length > 2) return;
    for (const [target, piece] of arrived) {
      const [origin, was] =
        left.find((each) => each[1] === piece) ??
        left.find((each) => isCovered(each[1]) && sideOf(each[1]) === sideOf(piece)) ??
        [];
      if (was && was !== piece) this.#turnOver(target);
      if (!origin || origin === target || target === this.droppedOn) continue;
      const [from, to] = endsOf(origin + target).map((square) =>
        this.renderer.geometry.placeOf(square, flipped),
      );
      const start = `${100 * (from[0] - to[0])}%, ${100 * (from[1] - to[1])}%`;
      const frames = { transform: [`translate(${start})`, "none"], zIndex: [4, 4] };
      this.drawing.pieceOn(target)?.animate(frames, { duration: SLIDE_MS, easing: "ease-out" });
    }
  }

  /** @param {string} square */
  #turnOver(square) {
    const frames = { transform: ["scaleX(0.05)", "scaleX(1)"] };
    this.drawing.pieceOn(square)?.animate(frames, { duration: TURN_MS, easing: "ease-in" });
  }
}
