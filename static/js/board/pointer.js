// Mouse and touch: tap twice or drag to move, and use the right button or the pen to draw.
import { byId } from "../dom.js";

/** @import { Board } from "./board.js" */

const DRAG_THRESHOLD_PX = 6;

/** @param {Board} board */
export function listenForPointer(board) {
  const surface = board.cells.element;
  /** @type {{origin: string, down: PointerEvent, wasLifted: boolean, isDrag: boolean} | null} */
  let gesture = null;

  /** @param {PointerEvent} event */
  function locate(event) {
    const { geometry } = board.renderer;
    const box = surface.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * geometry.files;
    const y = ((event.clientY - box.top) / box.height) * geometry.ranks;
    return { x, y, square: geometry.squareAt(Math.floor(x), Math.floor(y), board.view.flipped) };
  }

  function endGesture() {
    const piece = gesture && board.drawing.pieceOn(gesture.origin);
    piece?.classList.remove("dragged");
    piece?.style.removeProperty("transform");
    gesture = board.hovered = null;
    board.mark();
  }

  surface.addEventListener("pointerdown", (event) => {
    const { square } = locate(event);
    if (!square || !event.isPrimary) return;
    gesture = { origin: square, down: event, wasLifted: board.lifted === square, isDrag: false };
    surface.setPointerCapture(event.pointerId);
    if (event.button === 0 && !board.isDrawing) board.press(square);
  });

  surface.addEventListener("pointermove", (event) => {
    if (gesture?.down.pointerId !== event.pointerId) return;
    const { origin, down } = gesture;
    const { x, y, square } = locate(event);
    if (down.button === 2 || board.isDrawing) {
      return board.shapes.sketch(board.shapes.between(origin, square, down));
    }
    const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
    const piece = board.lifted === origin && board.drawing.pieceOn(origin);
    if (!piece || (!gesture.isDrag && distance < DRAG_THRESHOLD_PX)) return;
    const [column, row] = board.renderer.geometry.placeOf(origin, board.view.flipped);
    gesture.isDrag = true;
    piece.classList.add("dragged");
    const offset = `${100 * (x - column - 0.5)}%, ${100 * (y - row - 0.5)}%`;
    piece.style.transform = `translate(${offset}) scale(1.15)`;
    if (square !== board.hovered) {
      board.hovered = square;
      board.mark();
    }
  });

  surface.addEventListener("pointerup", (event) => {
    if (gesture?.down.pointerId !== event.pointerId) return;
    const { origin, down, wasLifted } = gesture;
    const { square } = locate(event);
    endGesture();
    if (down.button === 2 || board.isDrawing) {
      board.lift(null);
      if (board.view.premove && !board.isDrawing) board.listener.onCancel();
      else board.shapes.toggle(board.shapes.between(origin, square, down));
    } else if (board.lifted === origin) {
      if (square && square !== origin) drop(square);
      else if (wasLifted || !square) board.lift(null);
    }
  });

  /** @param {string} square */
  function drop(square) {
    board.droppedOn = square;
    board.place(square);
    board.droppedOn = null;
  }

  surface.addEventListener("pointercancel", endGesture);
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  // With the focus left where it was, the arrow keys go on stepping through the game.
  surface.addEventListener("mousedown", (event) => event.preventDefault());
}

/**
 * The toolbar's pen. It is put down when the position changes, so that no move is held up.
 * @param {Board} board
 */
export function setUpDrawing(board) {
  /** @param {boolean} isOn */
  function use(isOn) {
    board.isDrawing = isOn;
    byId("pen").setAttribute("aria-pressed", `${isOn}`);
  }
  byId("pen").addEventListener("click", () => use(!board.isDrawing));
  board.onRedraw = () => use(false);
  use(false);
}
