import { drawDiagram } from "../board/renderers.js";
import { all, enablePage } from "../dom.js";

for (const board of all("[data-fen]")) {
  const { game = "", fen = "", side } = board.dataset;
  drawDiagram(board, game, fen, side === "second");
}
enablePage();
