// The computer's levels in words, and the one to try next.
import { api } from "../api.js";
import { t } from "../site.js";

/** @import { Suggestion } from "../wire.js" */

const LEVELS = [
  [t("Chick"), t("For someone who has just learnt the moves.")],
  [t("Duckling"), t("For your first games. It often leaves a piece to be taken.")],
  [t("Rabbit"), t("For a beginner who looks for loose pieces.")],
  [t("Cat"), t("For someone who plays now and then. It still slips up.")],
  [t("Monkey"), t("For a regular player. It takes what you leave unguarded.")],
  [t("Fox"), t("For someone who plans ahead. It sees short tactics.")],
  [t("Buffalo"), t("For a club player. It is steady, and gives little away.")],
  [t("Eagle"), t("For a strong club player. It sees long combinations.")],
  [t("Tiger"), t("For a tournament player. It punishes small mistakes.")],
  [t("Dragon"), t("The engine at full strength, for anyone who dares.")],
];

/** @param {number} level */
export function levelWords(level) {
  const [name, line] = LEVELS[level - 1];
  return { name, line };
}

/**
 * Advice that cannot be had is simply not given.
 * @param {string} game
 * @returns {Promise<{level: number, why: string} | null>}
 */
export async function suggestedLevel(game) {
  /** @type {Suggestion | null} */
  const reply = await api(`computer/level?game=${game}`).catch(() => null);
  if (!reply?.level || !reply.played) return null;
  const { level, played } = reply;
  const why =
    level > played
      ? t("You keep winning at level {played}.", { played })
      : t("Level {played} is hard for now.", { played });
  return { level, why };
}
