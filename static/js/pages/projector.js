// For a screen across the room. Whatever does not fit takes turns.
import { setDiagram } from "../board/diagrams.js";
import { SIDES } from "../describe.js";
import { all, byId, el, enablePage, pageData, update } from "../dom.js";
import { t } from "../site.js";
import { showConnection } from "../tournament/controls.js";
import { Feed } from "../tournament/feed.js";
import { pairingsTable, standingsTable } from "../tournament/tables.js";
import { progressText, termsText } from "../tournament/words.js";

/** @import { Board } from "../tournament/types.js" */

const TURN_MS = 10_000;
const FITTING = { rows: 15, boards: 2, names: 36, letters: 16 };

const feed = new Feed(pageData("event"), { withGames: true });
let turn = 0;

/**
 * This turn's share of a list. The heading with the id `${id}-page` says which it is.
 * @template T
 * @param {string} id
 * @param {T[]} items
 * @param {number} size
 */
function share(id, items, size) {
  const pages = Math.ceil(items.length / size) || 1;
  const page = turn % pages;
  byId(`${id}-page`).textContent = pages > 1 ? `${page + 1}/${pages}` : "";
  return items.slice(page * size, (page + 1) * size);
}

/**
 * A long name loses its first words to initials, since a Vietnamese given name comes last.
 * @param {string} name
 */
function shortened(name) {
  const words = name.split(" ");
  const kept = /\(\d+\)$/.test(name) ? 2 : 1;
  for (let at = 0; at < words.length - kept && words.join(" ").length > FITTING.letters; at++) {
    words[at] = `${[...words[at]][0]}.`;
  }
  return words.join(" ");
}

/** @param {Board[]} boards */
function drawLive(boards) {
  const shown = share("live", boards, FITTING.boards);
  byId("live").hidden = !boards.length;
  all("#live figure").forEach((figure, index) => {
    const board = shown[index];
    figure.hidden = !board;
    if (!board) return;
    const [diagram, caption] = all(".board, figcaption", figure);
    setDiagram(diagram, `${feed.games.get(board.game_id)?.fen}`);
    const names = SIDES.map((side) => el("span", {}, board[side]));
    update(caption, el("b", {}, `${board.board}`), el("span", {}, ...names));
  });
}

feed.draws(() => {
  const { event } = feed;
  const boards = (event.rounds.at(-1) ?? []).map((board) => ({
    ...board,
    first: shortened(board.first),
    second: board.second && shortened(board.second),
  }));
  byId("projector").dataset.status = event.status;
  byId("event-name").textContent = event.name;
  byId("event-terms").textContent = `${progressText(event)} · ${termsText(event)}`;
  byId("count").textContent = t("Players: {count}", { count: event.player_count });
  const newestFirst = [...event.standings].sort((a, b) => b.id - a.id);
  const names = share("names", newestFirst, FITTING.names);
  update(byId("names"), ...names.map(({ name }) => el("li", {}, shortened(name))));
  byId("round").textContent = t("Round {number}", { number: event.round });
  update(byId("pairings"), pairingsTable(event, share("pairings", boards, FITTING.rows)));
  const standings = share("standings", event.standings, FITTING.rows).map((row) =>
    event.status === "over" && innerWidth > 1000 ? row : { ...row, name: shortened(row.name) },
  );
  update(byId("standings"), standingsTable(event, standings));
  drawLive(boards.filter((board) => !board.result && feed.games.has(board.game_id)));
});
showConnection(feed);

const pause = byId("pause");
const isPaused = () => pause.getAttribute("aria-pressed") === "true";
pause.setAttribute("aria-pressed", "false");
pause.addEventListener("click", () => pause.setAttribute("aria-pressed", `${!isPaused()}`));
setInterval(() => {
  if (isPaused()) return;
  turn += 1;
  feed.redraw();
}, TURN_MS);

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen(),
);

feed.follow();
enablePage();
