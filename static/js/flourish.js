// A burst of stars over a board, for a win or a solved task. It takes no taps.
import { element, html } from "./dom.js";

const [STARS, BURST_MS] = [14, 750];

/** @param {HTMLElement} board */
export async function flourish(board) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const stars = Array.from({ length: STARS }, () => html`<i></i>`);
  const layer = element(html`<div class="flourish" aria-hidden="true">${stars}</div>`);
  board.append(layer);
  const flights = [...layer.children].map((star, index) => {
    const [angle, reach] = [(2 * Math.PI * index) / STARS, index % 2 ? 260 : 400];
    const end = `${reach * Math.cos(angle)}%, ${reach * Math.sin(angle)}%`;
    const frames = {
      transform: [
        "translate(0, 0) rotate(0deg) scale(0.3)",
        `translate(${end}) rotate(144deg) scale(${index % 2 ? 0.7 : 1})`,
      ],
      opacity: [1, 1, 1, 1, 0],
    };
    return star.animate(frames, { duration: BURST_MS, easing: "ease-out" }).finished;
  });
  await Promise.allSettled(flights);
  layer.remove();
}
