// A renderer draws a board and its pieces, and nothing else. Its file has the family's name.
import { games } from "../site.js";

/** @import { Words } from "../wire.js" */
/** @import { View } from "./board.js" */
/** @import { Geometry, Pieces } from "./geometry.js" */

/**
 * @typedef {object} Drawing
 * @property {(pieces: Pieces, flipped: boolean) => void} draw
 * @property {(square: string) => HTMLElement | null} pieceOn
 */

/**
 * Draws the empty board for a picture, 100 pixels to a square.
 * @typedef {(canvas: CanvasRenderingContext2D, colour: (property: string) => string) => void} Painter
 */

/**
 * @typedef {object} Renderer
 * @property {Geometry} geometry
 * @property {(piece: string) => string} pieceUrl
 * @property {(board: HTMLElement) => Drawing} mount
 * @property {Painter} paint
 * @property {(move: string, view: View, words: Words) => string | null} [castlingFor]
 */

/**
 * @param {string} game
 * @returns {Promise<Renderer>}
 */
export function loadRenderer(game) {
  return import(`./${games[game].family}.js`);
}
