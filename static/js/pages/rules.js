import { drawDiagram } from "../board/renderers.js";
import { all, enablePage } from "../dom.js";

for (const board of all(".courses .board")) {
  drawDiagram(board, `${board.dataset.game}`, `${board.dataset.fen}`);
}
enablePage();
