// The export dialog: PGN, a score sheet, and the shown position as a FEN or a picture.
import { copyField } from "../clipboard.js";
import { byId, draw, element, field, html, icon } from "../dom.js";
import { notationFor } from "../preferences.js";
import { t } from "../site.js";

/** @import { Renderer } from "../board/renderers.js" */

const CELL_PX = 100;

/**
 * @param {string} game
 * @param {Renderer} renderer
 * @param {() => {fen: string, flipped: boolean}} shown
 */
export function setUpExport(game, renderer, shown) {
  const dialog = byId("export", HTMLDialogElement);
  const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
  const fen = byId("fen", HTMLInputElement);
  byId("open-export").addEventListener("click", () => {
    // A file is for other programs, and a score sheet for the person who prints it.
    form.reset();
    byId("sheet", HTMLButtonElement).value = notationFor(game);
    fen.value = shown().fen;
    draw(byId("copy-fen"), icon("copy"), t("Copy"));
    dialog.showModal();
  });
  form.addEventListener("change", () => {
    byId("sheet", HTMLButtonElement).value = field(form, "notation").value;
  });
  byId("copy-fen").addEventListener("click", () => copyField(fen, byId("copy-fen")));
  byId("picture").addEventListener("click", async () => {
    const href = await picture(renderer, shown().fen, shown().flipped);
    element(html`<a href=${href} download="kyquan-${game}.png"></a>`).click();
  });
}

/**
 * @param {Renderer} renderer
 * @param {string} fen
 * @param {boolean} flipped
 */
async function picture({ geometry, paint, pieceUrl }, fen, flipped) {
  const size = { width: CELL_PX * geometry.files, height: CELL_PX * geometry.ranks };
  const canvas = Object.assign(document.createElement("canvas"), size);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const styles = getComputedStyle(document.documentElement);
  paint(context, (name) => styles.getPropertyValue(name));
  for (const [square, piece] of geometry.piecesIn(fen)) {
    const image = Object.assign(new Image(), { src: pieceUrl(piece) });
    await image.decode();
    const [x, y] = geometry.placeOf(square, flipped).map((cells) => CELL_PX * cells + 4);
    context.drawImage(image, x, y, CELL_PX - 8, CELL_PX - 8);
  }
  return canvas.toDataURL("image/png");
}
