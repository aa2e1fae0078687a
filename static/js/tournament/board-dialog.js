// What the organiser can do to one board: give or correct its result, or move it.
import { all, byId, el, icon, update } from "../dom.js";
import { attempt, formDialog, onPress } from "../forms.js";
import { t } from "../site.js";
import { marksOf } from "./words.js";

/** @import { Feed } from "./feed.js" */
/** @import { Board, Tournament } from "./types.js" */

/** @param {Feed} feed */
export function setUpBoardDialog(feed) {
  const { form, open, close } = formDialog("board-dialog");
  let chosen = { round: 0, board: 0 };

  function draw() {
    const board = feed.event.rounds[chosen.round - 1]?.[chosen.board - 1];
    if (!board) return close();
    const [first, second] = [{ name: board.first }, { name: `${board.second}` }];
    byId("board-title").textContent = t("Round {round}, board {board}", chosen);
    byId("board-hint").textContent = hint(board);
    byId("board-hint").hidden = !hint(board);
    update(
      byId("results"),
      choice(board, "1-0", false, t("{name} won", first)),
      choice(board, "1/2-1/2", false, t("Draw")),
      choice(board, "0-1", false, t("{name} won", second)),
    );
    update(
      byId("forfeits"),
      choice(board, "0-1", true, t("{name} did not come", first)),
      choice(board, "1-0", true, t("{name} did not come", second)),
      choice(board, "0-0", true, t("Neither came")),
    );
    update(byId("venues"), ...venues(feed.event, board, chosen.round === feed.event.round));
  }

  feed.draws(draw);
  onPress(byId("shown"), (value) => {
    const [kind, round, board] = value.split(" ");
    if (kind !== "board") return;
    chosen = { round: Number(round), board: Number(board) };
    draw();
    const { game_id, forfeit } = feed.event.rounds[chosen.round - 1][chosen.board - 1];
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
      all(`[data-key="${key}"]`)[0]?.focus();
    }),
  );
}

/** @param {Board} board */
function hint(board) {
  if (board.result) return t("A correction changes the standings only, and is shown as such.");
  return board.game_id ? t("A result given here stops the game on screen, unrated.") : "";
}

/**
 * @param {Board} board
 * @param {string} result
 * @param {boolean} forfeit
 * @param {string} label
 */
function choice(board, result, forfeit, label) {
  const isCurrent = board.result === result && board.forfeit === forfeit;
  const value = JSON.stringify({ result, forfeit });
  const score = el("b", { "aria-hidden": "true" }, marksOf(result, forfeit).join(" : "));
  return el("button", { type: "button", value, "aria-pressed": `${isCurrent}` }, score, label);
}

/**
 * @param {Tournament} event
 * @param {Board} board
 * @param {boolean} isLatest
 */
function venues(event, board, isLatest) {
  /**
   * @param {string} on
   * @param {string} symbol
   * @param {string} label
   */
  const move = (on, symbol, label) =>
    el("button", { type: "button", value: JSON.stringify({ on }) }, icon(symbol), label);
  const players = event.standings.filter(
    ({ name }) => name === board.first || name === board.second,
  );
  const { game_id, result } = board;
  const href = `/g/${game_id}`;
  return [
    game_id && el("a", { class: "button", href }, icon("eye"), t("See the game")),
    game_id && !result && move("wood", "grid-3x3", t("Play on wood instead")),
    !game_id &&
      !result &&
      players.every((each) => each.user_id) &&
      move("screen", "smartphone", t("Play on screen instead")),
    result && isLatest && !board.played_out && move("wood", "undo-2", t("Clear the result")),
  ];
}
