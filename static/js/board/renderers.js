// A renderer draws one game's board and pieces, and nothing else. Its file has the game's name.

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
 */

/**
 * @param {string} game
 * @returns {Promise<Renderer>}
 */
export function loadRenderer(game) {
  return import(`./${game}.js`);
}
