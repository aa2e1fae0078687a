// Arrows and circles. A shape is two squares, like a move; the same square twice is a circle.
// One that is saved has a colour's letter before them: G, R, B or Y.
import { draw, element, html, svg } from "../dom.js";
import { endsOf } from "./geometry.js";

/** @import { Geometry } from "./geometry.js" */

export class Shapes {
  /** The colour of those that are to be saved, unless a key says otherwise. */
  ink = "G";
  /** @type {((shape: string) => void) | null} where a page saves what is drawn */
  keep = null;
  /** @type {string[]} */
  #saved = [];
  /** @type {Set<string>} */
  #kept = new Set();
  /** @type {string | null} */
  #sketched = null;
  /** @type {string | null} */
  #hint = null;
  /** @type {string[]} */
  #fainter = [];
  #flipped = false;

  /**
   * @param {HTMLElement} board
   * @param {Geometry} geometry
   */
  constructor(board, geometry) {
    this.geometry = geometry;
    const viewBox = `-0.5 -0.5 ${geometry.files} ${geometry.ranks}`;
    this.layer = board.appendChild(
      element(html`<svg class="shapes" viewBox=${viewBox} aria-hidden="true"></svg>`),
    );
  }

  /**
   * @param {boolean} flipped
   * @param {string | null} hint
   * @param {string[]} fainter
   * @param {string[]} saved
   */
  show(flipped, hint, fainter = [], saved = []) {
    // A file may name squares that this board does not have.
    this.#saved = saved.filter((shape) => endsOf(shape.slice(1)).every((at) => this.#has(at)));
    this.#fainter = fainter;
    this.#flipped = flipped;
    this.#hint = hint;
    const drawn = [...new Set([...this.#saved, ...this.#kept, this.#sketched])];
    const own = drawn.map((shape) => shape && this.#inColour(shape));
    const faint = fainter.map((shape) => svg`<g class="faint-shape">${this.#draw(shape)}</g>`);
    draw(this.layer, faint, own, hint ? svg`<g class="hint-arrow">${this.#draw(hint)}</g>` : null);
  }

  /** @param {string | null} shape one that is still being drawn */
  sketch(shape) {
    this.#sketched = shape;
    this.show(this.#flipped, this.#hint, this.#fainter, this.#saved);
  }

  /** @param {string | null} shape */
  toggle(shape) {
    if (shape && this.keep) this.keep(shape);
    else if (shape && !this.#kept.delete(shape)) this.#kept.add(shape);
    this.sketch(null);
  }

  /**
   * The shape that a gesture draws. Shift, Alt and both choose red, blue and yellow.
   * @param {string} origin
   * @param {string | null} target
   * @param {PointerEvent} event
   */
  between(origin, target, { shiftKey, ctrlKey, altKey }) {
    const ink = [this.ink, "R", "B", "Y"][Number(shiftKey || ctrlKey) + 2 * Number(altKey)];
    return target && `${this.keep ? ink : ""}${origin}${target}`;
  }

  /** Without their colours. */
  get drawn() {
    return [...this.#saved.map((shape) => shape.slice(1)), ...this.#kept];
  }

  clear() {
    this.#kept.clear();
  }

  /** @param {string} square */
  #has(square) {
    return this.geometry.squareAt(...this.geometry.placeOf(square, false), false) !== null;
  }

  /** @param {string} shape */
  #inColour(shape) {
    if (shape.length === 4) return this.#draw(shape);
    return svg`<g data-ink=${shape[0]}>${this.#draw(shape.slice(1))}</g>`;
  }

  /** @param {string} shape */
  #draw(shape) {
    const [[x, y], [toX, toY]] = endsOf(shape).map((at) =>
      this.geometry.placeOf(at, this.#flipped),
    );
    const length = Math.hypot(toX - x, toY - y);
    if (length === 0) {
      return svg`<circle cx=${x} cy=${y} r="0.46" fill="none" stroke="currentColor"
        stroke-width="0.08"></circle>`;
    }
    const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    const outline = `M0.2-0.08H${length - 0.42}V-0.26L${length} 0L${length - 0.42} 0.26V0.08H0.2z`;
    return svg`<path d=${outline} transform="translate(${x} ${y}) rotate(${degrees})"
      fill="currentColor"></path>`;
  }
}
