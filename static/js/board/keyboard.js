// The keyboard, and screen readers: arrows choose a square, and Enter presses it.

/** @import { Board } from "./board.js" */

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Board} board */
export function listenForKeys(board) {
  const { element } = board.cells;
  const buttons = element.getElementsByTagName("button");
  const { files, ranks } = board.renderer.geometry;

  element.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      board.lift(null);
      board.listener.onCancel();
    }
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const [across, down] = STEPS[event.key];
    const index = [...buttons].indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const column = Math.min(Math.max((index % files) + across, 0), files - 1);
    const row = Math.min(Math.max(Math.floor(index / files) + down, 0), ranks - 1);
    buttons[row * files + column].focus();
  });

  // The board is one stop for the Tab key, at the square last visited.
  element.addEventListener("focusin", (event) => {
    for (const button of buttons) button.tabIndex = button === event.target ? 0 : -1;
  });

  element.addEventListener("click", (event) => {
    const { square } = /** @type {HTMLElement} */ (event.target).dataset;
    if (!square || event.detail !== 0) return; // a real click has been handled as a pointer
    if (square === board.lifted) board.lift(null);
    else board.press(square);
  });
}
