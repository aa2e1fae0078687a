// A game's moves in two columns. Pressing one shows the position after it.
import { all, byId, draw, html, nothing } from "./dom.js";
import { notationFor } from "./preferences.js";
import { scrollToMove } from "./stepping.js";

/** @import { PositionView, Side } from "./wire.js" */
/** @import { Content } from "./dom.js" */

export class MoveList {
  #list = byId("moves");
  #drawn = "";

  /**
   * @param {string} game
   * @param {(ply: number) => void} lookAt
   */
  constructor(game, lookAt) {
    this.game = game;
    this.#list.addEventListener("click", (event) => {
      const button = /** @type {Element} */ (event.target).closest("button");
      if (button) lookAt(Number(button.value));
    });
    const follow = () => scrollToMove(all("[aria-current]", this.#list)[0]);
    new ResizeObserver(follow).observe(byId("moves-scroller")); // as when a phone is turned
  }

  /**
   * @param {PositionView[]} positions at the start, and after each move
   * @param {number} shown an index of those
   * @param {(ply: number) => Content} [markOf] what stands after a move
   */
  show(positions, shown, markOf) {
    const look = `${positions.length} ${positions.at(-1)?.fen} ${shown}`;
    const hadFocus = this.#list.contains(document.activeElement);
    /** @type {Map<string, Content[]>} */
    const rows = new Map();
    for (let ply = 1; ply < positions.length; ply++) {
      const { side, number } = turnIn(positions[ply - 1]);
      const label = [positions[ply].written?.[notationFor(this.game)], markOf?.(ply)];
      const button = html`<button value=${ply} data-side=${side}
        tabindex=${ply === (shown || 1) ? 0 : -1}
        aria-current=${ply === shown ? "true" : nothing}>${label}</button>`;
      rows.set(number, [...(rows.get(number) ?? []), button]);
    }
    draw(
      this.#list,
      [...rows].map(
        ([number, moves]) => html`<li><span class="number">${number}</span>${moves}</li>`,
      ),
    );

    if (look === this.#drawn) return; // so a reader who has scrolled is left in peace
    this.#drawn = look;
    if (hadFocus) all('[tabindex="0"]', this.#list)[0]?.focus({ preventScroll: true });
    scrollToMove(all("[aria-current]", this.#list)[0]);
  }
}

/**
 * Who is to move, and the number of that move.
 * @param {PositionView} position
 * @returns {{side: Side, number: string}}
 */
export function turnIn({ fen }) {
  const parts = fen.split(" ");
  return { side: parts[1] === "w" ? "first" : "second", number: parts[parts.length - 1] };
}
