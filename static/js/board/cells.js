// A button over each square. It carries the square's marks, and its name for a screen reader.
import { draw, element, html } from "../dom.js";
import { t } from "../site.js";
import { endsOf, sideOf } from "./geometry.js";

/** @import { Words } from "../wire.js" */
/** @import { View } from "./board.js" */
/** @import { Geometry } from "./geometry.js" */

export class Cells {
  /**
   * @param {HTMLElement} board
   * @param {Geometry} geometry
   * @param {Words} words
   */
  constructor(board, geometry, words) {
    this.geometry = geometry;
    this.words = words;
    const group = html`<div class="cells" role="group" aria-label=${t("Board")}></div>`;
    this.element = board.appendChild(element(group));
    this.summary = board.appendChild(element(html`<p class="visually-hidden"></p>`));
  }

  /**
   * @param {View} view
   * @param {string | null} lifted
   * @param {string | null} hovered
   */
  show(view, lifted, hovered) {
    const { files, ranks } = this.geometry;
    const tabStop = files * ranks - files - Math.ceil(files / 2); // until a square is visited
    const moves = lifted && view.showsTargets ? view.legal.filter((m) => m.startsWith(lifted)) : [];
    const targets = moves.map((move) => endsOf(move)[1]);
    const buttons = Array.from({ length: files * ranks }, (_, index) => {
      const square = `${this.geometry.squareAt(index % files, Math.floor(index / files), view.flipped)}`;
      const piece = view.pieces.get(square);
      const marks = {
        occupied: piece !== undefined,
        movable: piece !== undefined && sideOf(piece) === view.movable,
        lifted: square === lifted,
        hovered: square === hovered,
        target: targets.includes(square),
        last: endsOf(view.lastMove ?? "").includes(square),
        premove: endsOf(view.premove ?? "").includes(square),
        check: square === view.check,
        warned: square === view.warned,
      };
      const classes = Object.entries(marks).flatMap(([name, isOn]) => (isOn ? [name] : []));
      const label = [
        square,
        piece && pieceName(this.words, piece),
        marks.check && this.words.check,
        marks.last && t("last move"),
        marks.lifted && t("lifted"),
        marks.target && t("can move here"),
      ];
      return html`<button class="cell ${classes.join(" ")}" tabindex=${index === tabStop ? 0 : -1}
        data-square=${square} aria-label=${label.filter(Boolean).join(", ")}></button>`;
    });
    draw(this.element, buttons);
    // Without it, someone who cannot see would have to visit every square.
    const placings = [...view.pieces].sort(([, a], [, b]) => (a < b ? -1 : Number(a > b)));
    const named = placings.map(([square, piece], index) =>
      piece === placings[index - 1]?.[1] ? square : `${pieceName(this.words, piece)} ${square}`,
    );
    draw(this.summary, named.join(", "));
  }
}

/**
 * @param {Words} words
 * @param {string} piece
 */
export function pieceName(words, piece) {
  const names = { side: words.sides[sideOf(piece)], piece: words.pieces[piece.toLowerCase()] };
  return t("{side} {piece}", names);
}
