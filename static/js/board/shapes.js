// Arrows and circles. A shape is two squares, like a move; the same square twice is a circle.
import { svg, update } from "../dom.js";
import { endsOf } from "./geometry.js";

/** @import { Geometry } from "./geometry.js" */

export class Shapes {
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
    this.layer = board.appendChild(svg("svg", { class: "shapes", viewBox, "aria-hidden": "true" }));
  }

  /**
   * @param {boolean} flipped
   * @param {string | null} hint
   * @param {string[]} fainter
   */
  show(flipped, hint, fainter = []) {
    this.#fainter = fainter;
    this.#flipped = flipped;
    this.#hint = hint;
    const drawn = [...new Set([...this.#kept, this.#sketched])];
    const own = drawn.map((shape) => shape && this.#draw(shape));
    const faint = fainter.map((shape) => svg("g", { class: "faint-shape" }, this.#draw(shape)));
    update(
      this.layer,
      ...faint,
      ...own,
      hint && svg("g", { class: "hint-arrow" }, this.#draw(hint)),
    );
  }

  /** @param {string | null} shape one that is still being drawn */
  sketch(shape) {
    this.#sketched = shape;
    this.show(this.#flipped, this.#hint, this.#fainter);
  }

  /** @param {string | null} shape */
  toggle(shape) {
    if (shape && !this.#kept.delete(shape)) this.#kept.add(shape);
    this.sketch(null);
  }

  clear() {
    this.#kept.clear();
  }

  /** @param {string} shape */
  #draw(shape) {
    const [[x, y], [toX, toY]] = endsOf(shape).map((at) =>
      this.geometry.placeOf(at, this.#flipped),
    );
    const length = Math.hypot(toX - x, toY - y);
    if (length === 0) {
      const stroke = { fill: "none", stroke: "currentColor", "stroke-width": 0.08 };
      return svg("circle", { cx: x, cy: y, r: 0.46, ...stroke });
    }
    const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    return svg("path", {
      d: `M0.2-0.08H${length - 0.42}V-0.26L${length} 0L${length - 0.42} 0.26V0.08H0.2z`,
      transform: `translate(${x} ${y}) rotate(${degrees})`,
      fill: "currentColor",
    });
  }
}
