// A button over each square. It carries the square's marks, and its name for a screen reader.
import { el, update } from "../dom.js";
import { t } from "../site.js";
import { endsOf, sideOf } from "./geometry.js";

/** @import { Words } from "../types.js" */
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
    const length = geometry.files * geometry.ranks;
    this.buttons = Array.from({ length }, () => el("button", { class: "cell", tabindex: "-1" }));
    this.buttons[length - geometry.files - Math.ceil(geometry.files / 2)].tabIndex = 0;
    const attributes = { class: "cells", role: "group", "aria-label": t("Board") };
    this.element = board.appendChild(el("div", attributes, ...this.buttons));
    this.summary = board.appendChild(el("p", { class: "visually-hidden" }));
  }

  /**
   * @param {View} view
   * @param {string | null} lifted
   * @param {string | null} hovered
   */
  show(view, lifted, hovered) {
    const { files } = this.geometry;
    const moves = lifted && view.showsTargets ? view.legal.filter((m) => m.startsWith(lifted)) : [];
    const targets = moves.map((move) => endsOf(move)[1]);
    this.buttons.forEach((button, index) => {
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
      for (const [name, isOn] of Object.entries(marks)) button.classList.toggle(name, isOn);
      const label = [
        square,
        piece && pieceName(this.words, piece),
        marks.lifted && t("lifted"),
        marks.target && t("can move here"),
      ];
      button.dataset.square = square;
      button.setAttribute("aria-label", label.filter(Boolean).join(", "));
    });
    // Without it, someone who cannot see would have to visit every square.
    const placings = [...view.pieces].sort(([, a], [, b]) => (a < b ? -1 : Number(a > b)));
    const named = placings.map(([square, piece]) => `${pieceName(this.words, piece)} ${square}`);
    update(this.summary, named.join(", "));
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
