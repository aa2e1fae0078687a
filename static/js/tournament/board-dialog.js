// One board's result, for the organiser or a helper. The organiser can also move the board.
import { all, byId, draw, html, icon } from "../dom.js";
import { attempt, formDialog, onPress } from "../forms.js";
import { t } from "../site.js";
import { partOf } from "./parts.js";
import { marksOf } from "./words.js";

/** @import { BoardView, Tournament } from "../wire.js" */
/** @import { Feed } from "./feed.js" */

/** @param {Feed} feed */
export function setUpBoardDialog(feed) {
  const { form, open, close } = formDialog("board-dialog");
  let chosen = { section: 0, round: 0, board: 0 };

  function drawDialog() {
    const part = partOf(feed.event, chosen.section);
    const board = part.rounds[chosen.round - 1]?.[chosen.board - 1];
    if (!board) return close();
    const [first, second] = [{ name: board.first }, { name: `${board.second}` }];
    byId("board-title").textContent = t("Round {round}, board {board}", chosen);
    byId("board-hint").textContent = hint(board);
    byId("board-hint").hidden = !hint(board);
    draw(
      byId("results"),
      choice(board, "1-0", false, t("{name} won", first)),
      choice(board, "1/2-1/2", false, t("Draw")),
      choice(board, "0-1", false, t("{name} won", second)),
    );
    draw(
      byId("forfeits"),
      choice(board, "0-1", true, t("{name} did not come", first)),
      choice(board, "1-0", true, t("{name} did not come", second)),
      choice(board, "0-0", true, t("Neither came")),
    );
    draw(
      byId("venues"),
      feed.isOrganiser ? venues(feed.event, board, chosen.round === part.round) : null,
    );
  }

  feed.draws(drawDialog);
  onPress(byId("shown"), (value) => {
    const [kind, round, board] = value.split(" ");
    if (kind !== "board") return;
    chosen = { section: feed.part.section, round: Number(round), board: Number(board) };
    drawDialog();
    const { game_id, forfeit } = feed.part.rounds[chosen.round - 1][chosen.board - 1];
    const isNoShow = (feed.games.get(game_id)?.plies ?? 2) < 2;
    byId("no-shows").toggleAttribute("open", forfeit || isNoShow);
    open();
  });
  onPress(form, (value) =>
    attempt(form, async () => {
      const asked = JSON.parse(value);
      await feed.send(asked.on ? "venue" : "results", { ...chosen, ...asked });
      close();
      const key = `board ${chosen.round} ${chosen.board}`;
      all(`#shown [value="${key}"]`)[0]?.focus();
    }),
  );
}

/** @param {BoardView} board */
function hint(board) {
  if (board.result) return t("A correction changes the standings only, and is shown as such.");
  return board.game_id ? t("A result given here stops the game on screen, unrated.") : "";
}

/**
 * @param {BoardView} board
 * @param {string} result
 * @param {boolean} forfeit
 * @param {string} label
 */
function choice(board, result, forfeit, label) {
  const isCurrent = board.result === result && board.forfeit === forfeit;
  const value = JSON.stringify({ result, forfeit });
  const score = html`<b aria-hidden="true">${marksOf(result, forfeit).join(" : ")}</b>`;
  return html`<button type="button" value=${value} aria-pressed=${isCurrent}>
    ${score}
    ${label}
  </button>`;
}

/**
 * @param {Tournament} event
 * @param {BoardView} board
 * @param {boolean} isLatest
 */
function venues(event, board, isLatest) {
  /**
   * @param {string} on
   * @param {string} symbol
   * @param {string} label
   */
  const move = (on, symbol, label) =>
    html`<button type="button" value=${JSON.stringify({ on })}>
      ${icon(symbol)}
      ${label}
    </button>`;
  const players = event.standings.filter(
    ({ name }) => name === board.first || name === board.second,
  );
  const { game_id, result } = board;
  const href = `/g/${game_id}`;
  const couldUseScreens = !game_id && !result && players.every((each) => each.user_id);
  return [
    game_id && html`<a class="button" href=${href}>${icon("eye")}${t("See the game")}</a>`,
    game_id && !result ? move("board", "grid-3x3", t("Play over the board instead")) : null,
    couldUseScreens ? move("screen", "smartphone", t("Play on screen instead")) : null,
    result && isLatest && !board.played_out ? move("board", "undo-2", t("Clear the result")) : null,
  ];
}
