// A game's moves in two columns. Pressing one shows the position after it.
import { all, byId, el } from "./dom.js";
import { notationFor } from "./preferences.js";
import { scrollToMove } from "./stepping.js";

/** @import { Child } from "./dom.js" */
/** @import { Position, Side } from "./types.js" */

export class MoveList {
  #list = byId("moves");
  #drawn = "";
  #shown = 0;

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
   * Does nothing if nothing has changed, so that a reader who has scrolled is left in peace.
   * @param {Position[]} positions at the start, and after each move
   * @param {number} shown an index of those
   * @param {(ply: number) => Child} [markOf] what stands after a move
   */
  show(positions, shown, markOf) {
    const texts = positions.map(({ written }) => written?.[notationFor(this.game)]);
    const look = JSON.stringify([positions[0].fen, texts, Boolean(markOf)]);
    if (look === this.#drawn && shown === this.#shown) return;
    const hadFocus = this.#list.contains(document.activeElement);
    if (look !== this.#drawn) {
      this.#list.replaceChildren(...rows(positions, (ply) => [texts[ply], markOf?.(ply)]));
    }
    [this.#drawn, this.#shown] = [look, shown];

    const buttons = [...this.#list.querySelectorAll("button")];
    const inReach = buttons[Math.max(shown - 1, 0)];
    buttons.forEach((button, index) => {
      if (index === shown - 1) button.setAttribute("aria-current", "true");
      else button.removeAttribute("aria-current");
      button.tabIndex = button === inReach ? 0 : -1;
    });
    if (hadFocus) inReach?.focus({ preventScroll: true });
    scrollToMove(buttons[shown - 1]);
  }
}

/**
 * Who is to move, and the number of that move.
 * @param {Position} position
 * @returns {{side: Side, number: string}}
 */
export function turnIn({ fen }) {
  const [, turn, , , , number] = fen.split(" ");
  return { side: turn === "w" ? "first" : "second", number };
}

/**
 * @param {Position[]} positions
 * @param {(ply: number) => Child[]} labelOf
 */
function rows(positions, labelOf) {
  /** @type {Map<string, HTMLElement>} */
  const byNumber = new Map();
  for (let ply = 1; ply < positions.length; ply++) {
    const { side, number } = turnIn(positions[ply - 1]);
    const row = byNumber.get(number) ?? el("li", {}, el("span", { class: "number" }, number));
    row.append(el("button", { value: `${ply}`, "data-side": side }, ...labelOf(ply)));
    byNumber.set(number, row);
  }
  return byNumber.values();
}
