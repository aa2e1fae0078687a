// Xiangqi: an SVG board with the pieces on its intersections, which are 100 units apart.
import { draw, element, html, repeat, svg, vendorUrl } from "../dom.js";
import { preferences } from "../preferences.js";
import { isCovered } from "./covered.js";
import { artName, Geometry } from "./geometry.js";

/** @import { Drawing, Painter } from "./renderers.js" */

const FILES = [0, 1, 2, 3, 4, 5, 6, 7, 8];

export const geometry = new Geometry(9, 10, 0);

/** @param {string} piece */
export function pieceUrl(piece) {
  if (isCovered(piece)) return new URL(`../../pieces/${artName(piece)}.svg`, import.meta.url).href;
  return vendorUrl(`pieces/${preferences.pieces}/${artName(piece)}.svg`);
}

/**
 * @param {HTMLElement} board
 * @returns {Drawing}
 */
export function mount(board) {
  const layer = element(html`<div class="pieces" aria-hidden="true"></div>`);
  board.append(element(surface()), layer);
  return {
    draw(pieces, flipped) {
      const image = (/** @type {[string, string]} */ [square, piece]) => {
        const [column, row] = geometry.placeOf(square, flipped);
        const style = `left: ${(100 * column) / geometry.files}%; top: ${(100 * row) / geometry.ranks}%`;
        return html`<img src=${pieceUrl(piece)} alt="" data-point=${square} style=${style}>`;
      };
      draw(
        layer,
        repeat(pieces, (each) => each.join(), image),
      );
    },
    pieceOn: (square) => layer.querySelector(`[data-point="${square}"]`),
  };
}

/** The board looks the same from both sides: each player counts files from their own right. */
function surface() {
  return html`<svg class="lines" viewBox="-50 -85 900 1070" aria-hidden="true">
    <path d=${gridPath()}></path>
    <path class="frame" d="M-9-9H809V909H-9z"></path>
    <text class="river" x="200" y="450">SỞ HÀ</text>
    <text class="river" x="600" y="450">HÁN GIỚI</text>
    ${FILES.map((file) => svg`<text x=${100 * file} y=${-66}>${file + 1}</text>`)}
    ${FILES.map((file) => svg`<text x=${100 * file} y="967">${9 - file}</text>`)}
  </svg>`;
}

function gridPath() {
  const ranks = [...FILES, 9].map((rank) => `M0 ${100 * rank}H800`);
  const brokenByRiver = FILES.map((file) => `M${100 * file} 0v400m0 100v400`);
  const palaces = [0, 700].map((top) => `M300 ${top}l200 200m0-200l-200 200`);
  const cannons = [100, 700].flatMap((x) => [corners(x, 200), corners(x, 700)]);
  const soldiers = [0, 200, 400, 600, 800].flatMap((x) => [corners(x, 300), corners(x, 600)]);
  const lines = [ranks, brokenByRiver, "M0 400v100M800 400v100", palaces, cannons, soldiers];
  return lines.flat().join("");
}

/** @type {Painter} */
export function paint(canvas, colour) {
  canvas.fillStyle = colour("--xiangqi-wood");
  canvas.fillRect(0, 0, 900, 1000);
  canvas.strokeStyle = colour("--xiangqi-line");
  canvas.lineWidth = 2.4;
  canvas.translate(50, 50);
  canvas.stroke(new Path2D(gridPath()));
  canvas.resetTransform();
}

/**
 * The corner marks around a cannon's or a soldier's starting point.
 * @param {number} x
 * @param {number} y
 */
function corners(x, y) {
  const inside = [-1, 1].filter((way) => x + way > 0 && x + way < 800);
  const marks = inside.flatMap((across) =>
    [-1, 1].map((down) => `M${x + 26 * across} ${y + 9 * down}h${-17 * across}v${17 * down}`),
  );
  return marks.join("");
}
