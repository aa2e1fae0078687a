// In the new-game dialog: whom the chosen level suits, and the one that the player's results suggest.
import { byId, draw, field, html } from "../dom.js";
import { me, t } from "../site.js";
import { levelWords, suggestedLevel } from "./levels.js";

/** @type {Awaited<ReturnType<typeof suggestedLevel>>} */
let suggestion = null;
let asked = 0;

/**
 * Call this as the dialog opens for a game against the computer.
 * @param {HTMLFormElement} form
 * @param {string} game
 */
export async function offerLevels(form, game) {
  const own = ++asked;
  suggestion = null;
  describeLevel(form);
  const found = me && (await suggestedLevel(game));
  if (own !== asked || !found) return;
  suggestion = found;
  describeLevel(form);
}

/** @param {HTMLFormElement} form */
export function describeLevel(form) {
  const chosen = field(form, "level");
  const { name, line } = levelWords(Number(chosen.value));
  const { level, why } = suggestion ?? {};
  const take = () => {
    chosen.value = `${level}`;
    describeLevel(form);
  };
  // The button stays once it is pressed, so that nothing moves under a second tap.
  draw(
    byId("level-words"),
    html`<p><strong>${name}</strong> · ${line}</p>`,
    level
      ? html`<p class="suggestion">${why}
          <button type="button" @click=${take}>${t("Try level {level}", { level })}</button></p>`
      : null,
  );
}
