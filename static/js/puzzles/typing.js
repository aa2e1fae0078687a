// The field under the moves, for those who would rather type one.
import { api } from "../api.js";
import { byId, field } from "../dom.js";
import { toastError } from "../messages.js";
import { notationFor } from "../preferences.js";
import { games, t } from "../site.js";

/**
 * @param {string} game
 * @param {() => string | null} fenToMoveIn null while no move can be made
 * @param {(move: string) => Promise<unknown> | undefined} play
 */
export function setUpTyping(game, fenToMoveIn, play) {
  const typed = field(byId("typed", HTMLFormElement), "move");
  byId("typed").addEventListener("submit", async (event) => {
    event.preventDefault();
    const fen = fenToMoveIn();
    if (!fen || !typed.value.trim()) return;
    try {
      const asked = { game, fen, move: typed.value, notation: notationFor(game) };
      const { move } = await api("analysis/move", asked);
      typed.value = "";
      if (fen === fenToMoveIn()) await play(move);
    } catch (error) {
      toastError(error);
      typed.select();
    }
  });
  function showExample() {
    const example = games[game].examples[notationFor(game)];
    typed.placeholder = t("Type a move, like {example}", { example });
  }
  addEventListener("preferences", showExample);
  showExample();
}
