// For a screen across the room. Whatever does not fit takes turns.

import { drawDiagrams } from "../board/diagrams.js";
import { SIDES } from "../describe.js";
import { all, byId, draw, enablePage, html, pageData } from "../dom.js";
import { setUpFullScreen } from "../full-screen.js";
import { t } from "../site.js";
import { showConnection } from "../tournament/controls.js";
import { Feed } from "../tournament/feed.js";
import { partsOf } from "../tournament/parts.js";
import { pairingsTable, standingsTable } from "../tournament/tables.js";
import { shortNames, showPage } from "../tournament/wall.js";
import { progressText, termsText } from "../tournament/words.js";

/** @import { BoardView } from "../wire.js" */

const TURN_MS = 10_000;
const LIVE_BOARDS = 2;

const feed = new Feed(pageData("event"), { withGames: true });
// Each section stays until its longest list has been seen whole.
let [sectionTurn, page, pages, liveTurn] = [0, 0, 1, 0];

/** @param {BoardView[]} boards */
function drawLive(boards) {
  const count = Math.ceil(boards.length / LIVE_BOARDS) || 1;
  const shown = boards.slice((liveTurn % count) * LIVE_BOARDS);
  byId("live-page").textContent = count > 1 ? `${(liveTurn % count) + 1}/${count}` : "";
  byId("live").hidden = !boards.length;
  all("#live figure").forEach((figure, index) => {
    const board = shown[index];
    figure.hidden = !board;
    if (!board) return;
    const [diagram, caption] = all(".board, figcaption", figure);
    diagram.dataset.fen = feed.games.get(board.game_id)?.fen;
    const names = SIDES.map((side) => html`<span>${board[side]}</span>`);
    draw(caption, html`<b>${board.board}</b>`, html`<span>${names}</span>`);
  });
  drawDiagrams();
}

feed.draws(() => {
  const whole = feed.event;
  const begun = partsOf(whole).filter((part) => part.round && part.player_count);
  const part = begun[sectionTurn % begun.length];
  const event = part ?? whole;
  const short = shortNames(whole.standings.map(({ name }) => name));
  const shortened = (/** @type {string} */ name) => short.get(name) ?? name;
  const boards = (event.rounds.at(-1) ?? []).map((board) => ({
    ...board,
    first: shortened(board.first),
    second: board.second && shortened(board.second),
  }));
  byId("projector").dataset.status = event.status;
  byId("event-name").textContent = event.name;
  byId("section-name").textContent = part?.title ?? "";
  byId("event-terms").textContent = `${progressText(event)} · ${termsText(event)}`;
  byId("count").textContent = t("Players: {count}", { count: whole.player_count });
  const newestFirst = part ? [] : [...whole.standings].sort((a, b) => b.id - a.id);
  draw(
    byId("names"),
    newestFirst.map(({ name }) => html`<li>${shortened(name)}</li>`),
  );
  byId("round").textContent = t("Round {number}", { number: event.round });
  draw(byId("pairings"), pairingsTable(event, boards));
  const standings = (part?.standings ?? []).map((row) =>
    event.status === "over" && innerWidth > 1000 ? row : { ...row, name: shortened(row.name) },
  );
  draw(byId("standings"), standingsTable({ ...event, standings }));
  drawLive(boards.filter((board) => !board.result && feed.games.has(board.game_id)));
  const counts = ["names", "pairings", "standings"].map((id) =>
    showPage(byId(id), "li, tbody tr", page, byId(`${id}-page`)),
  );
  pages = Math.max(...counts);
});
addEventListener("resize", () => feed.redraw());
document.fonts.ready.then(() => feed.redraw());
showConnection(feed);

const pause = byId("pause");
const isPaused = () => pause.getAttribute("aria-pressed") === "true";
pause.setAttribute("aria-pressed", "false");
pause.addEventListener("click", () => pause.setAttribute("aria-pressed", `${!isPaused()}`));
setInterval(() => {
  if (isPaused()) return;
  liveTurn += 1;
  [sectionTurn, page] = page + 1 < pages ? [sectionTurn, page + 1] : [sectionTurn + 1, 0];
  feed.redraw();
}, TURN_MS);

setUpFullScreen();

feed.follow();
enablePage();
