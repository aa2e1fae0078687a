// A game against the computer: why it has not moved yet, and which level to play next.
import { api } from "../api.js";
import { other } from "../describe.js";
import { LEAVING } from "../forms.js";
import { toastError } from "../messages.js";
import { recall, remember } from "../preferences.js";
import { suggestedLevel } from "./levels.js";
import { readinessOf } from "./readiness.js";

/** @import { Table } from "../play/table.js" */

const LONG_WAIT_MS = 3000;

/** @param {Table} table */
export function setUpComputer(table) {
  const played = table.opponent?.level;
  if (!played) return;
  let changedAt = performance.now();

  /** Its engine may be compiling or unable to start, and fair play can hold it. */
  async function askWhyItWaits(isFirst = false) {
    const { id, game, step, status } = table.state;
    const isLate = !table.isOwnTurn && performance.now() - changedAt > LONG_WAIT_MS;
    if (status === "playing" && (isFirst || isLate || !table.isComputerReady)) {
      const engine = await readinessOf(game);
      table.isComputerReady = engine?.isReady ?? table.isComputerReady;
      table.engineTrouble = engine?.trouble ?? table.engineTrouble;
      const hold = isLate && (await api(`games/${id}/computer`).catch(() => null));
      table.heldAtStep = hold?.held ? step : null;
      table.redraw();
    }
    setTimeout(askWhyItWaits, table.isComputerReady ? LONG_WAIT_MS : 1000);
  }

  async function suggest() {
    const { game, outcome, handicap, from_position } = table.state;
    if (!outcome || outcome.result === "*" || handicap || from_position) return;
    const found = await suggestedLevel(game);
    table.nextLevel = found && Math.abs(found.level - Number(played)) === 1 ? found : null;
    table.redraw();
  }

  table.onState((before) => {
    changedAt = performance.now();
    if (!before.outcome) suggest();
  });
  askWhyItWaits(true);
  suggest();
}

/**
 * A game on the same terms at the suggested level, which the new-game dialog then remembers.
 * @param {Table} table
 */
export async function playNextLevel({ state, ownSide, nextLevel }) {
  if (!ownSide || !nextLevel) return;
  const { game, clock: control, strict } = state;
  const clock = control && {
    ...control,
    initial: control.initial[ownSide],
    opponent_initial: control.initial[other(ownSide)],
  };
  const { level } = nextLevel;
  const request = { game, opponent: "computer", side: ownSide, level, clock, strict };
  const made = await api("games", request).catch(toastError);
  if (!made) return;
  const key = `new-game ${game} computer`;
  remember(key, { ...recall(key), level: `${level}` });
  location.assign(`/g/${made.id}`);
  await LEAVING;
}
