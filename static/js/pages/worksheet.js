import { drawDiagrams } from "../board/diagrams.js";
import { all, byId, draw, enablePage, html, pageData } from "../dom.js";
import { notationFor } from "../preferences.js";

const { game, answers, turns } = pageData("worksheet");

/**
 * @param {Record<string, string>[]} moves each in every notation
 * @param {number} skipped 1 if the second player begins
 */
function numbered(moves, skipped) {
  const texts = moves.map((written, index) => {
    const ply = index + skipped;
    const number = ply % 2 === 0 ? `${ply / 2 + 1}.\u00a0` : index === 0 ? "1…\u00a0" : "";
    return number + written[notationFor(game)];
  });
  return texts.join(" ");
}

function drawAnswers() {
  const rows = Object.entries(answers).map(
    ([number, moves]) => html`<li>
      <strong>${number}</strong><span>${numbered(moves, Number(turns[number] === "second"))}</span>
    </li>`,
  );
  for (const list of all("#answers ol")) draw(list, rows);
}

byId("print").onclick = () => print();
addEventListener("preferences", drawAnswers);
drawAnswers();
drawDiagrams();
enablePage();
