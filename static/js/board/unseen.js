// The tray of pieces that are unaccounted for: still covered, or taken where nobody else saw.
import { SIDES } from "../describe.js";
import { draw, element, html } from "../dom.js";
import { t } from "../site.js";
import { pieceName } from "./cells.js";
import { unseenIn } from "./covered.js";
import { sideOf } from "./geometry.js";

/** @import { Words } from "../wire.js" */
/** @import { Renderer } from "./renderers.js" */

const KINDS = [..."rcnbap"]; // the strongest first

/**
 * Puts a tray before an element, in a game that has covered pieces.
 * @param {HTMLElement} place
 * @param {Renderer} renderer
 * @param {Words} words
 * @param {(piece: string) => void} [onPress] makes each piece a button
 * @returns {(fen: string) => void} shows a position's
 */
export function setUpUnseen(place, renderer, words, onPress) {
  if (!words.pieces.x) return () => {};
  const label = t("Not yet seen");
  const tray = element(html`<div class="unseen" role="group" aria-label=${label}></div>`);
  place.before(tray);

  return (fen) => {
    const counts = unseenIn(fen);
    /** @param {string} piece */
    const slot = (piece) => {
      const count = counts.get(piece) ?? 0;
      const name = `${pieceName(words, piece)}: ${count}`;
      const look = count ? "" : "none";
      const content = html`<img src=${renderer.pieceUrl(piece)} alt="">${count}`;
      return onPress
        ? html`<button type="button" class=${look} aria-label=${name}
            @click=${() => onPress(piece)}>${content}</button>`
        : html`<span class=${look} role="img" aria-label=${name} title=${name}>${content}</span>`;
    };
    const pieces = KINDS.flatMap((kind) => [kind.toUpperCase(), kind]);
    const rows = SIDES.map((side) => pieces.filter((each) => sideOf(each) === side).map(slot));
    draw(tray, html`<small aria-hidden="true">${label}</small>`, rows);
  };
}
