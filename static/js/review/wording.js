// Moves, labels and reasons in words.

import { html } from "../dom.js";
import { turnIn } from "../move-list.js";
import { notationFor } from "../preferences.js";
import { t } from "../site.js";

/** @import { Side, Why } from "../wire.js" */
/** @import { Label, Step, Review } from "./review.js" */

/** @type {Record<Label, {name: string, glyph: string}>} */
export const LABELS = {
  inaccuracy: { name: t("Inaccuracy"), glyph: "?!" },
  mistake: { name: t("Mistake"), glyph: "?" },
  blunder: { name: t("Blunder"), glyph: "??" },
};

/** Points of winning chance. Any less is no more than the engine's own doubt. */
const NOTABLE_LUCK = 5;

/** @param {number} points */
export function luckText(points) {
  const whole = Math.round(points);
  return whole < 0 ? `−${-whole}` : `${whole ? "+" : ""}${whole}`;
}

/** @param {number} [luck] of one move */
export function luckSentence(luck = 0) {
  if (Math.abs(luck) < NOTABLE_LUCK) return "";
  const values = { points: luckText(luck) };
  return luck > 0 ? t("Good luck: {points}%.", values) : t("Bad luck: {points}%.", values);
}

/** @param {number} [luck] of one move */
export function luckMark(luck = 0) {
  if (Math.abs(luck) < NOTABLE_LUCK) return null;
  return html`<small class="luck ${luck > 0 ? "good" : "bad"}" role="img"
    aria-label=${luckSentence(luck)}>${luckText(luck)}</small>`;
}

/** @param {Label} label */
export function badge(label) {
  const { name, glyph } = LABELS[label];
  return html`<span class="badge ${label}" role="img" aria-label=${name}>${glyph}</span>`;
}

/**
 * Who made a step's move, and its number.
 * @param {Step} step
 */
export function turnOf(step) {
  return turnIn((step.previous ?? step).position);
}

/**
 * @param {Review} review
 * @param {Record<string, string> | null | undefined} written
 */
export function notated(review, written) {
  return written?.[notationFor(review.game.game)] ?? "";
}

/**
 * @param {Review} review
 * @param {Step} step
 */
export function numbered(review, step) {
  const { side, number } = turnOf(step);
  return `${number}${side === "first" ? "." : "…"} ${notated(review, step.position.written)}`;
}

/**
 * @param {Review} review
 * @param {number} ply
 * @param {Side} side
 */
export function chanceText(review, ply, side) {
  const first = Math.round(review.report?.chances[ply] ?? 50);
  return `${side === "first" ? first : 100 - first}%`;
}

/**
 * @param {Review} review
 * @param {Why | null | undefined} why
 */
export function sentence({ words }, why) {
  if (!why) return "";
  const moves = why.moves ?? 0;
  const names = { piece: words.pieces[why.piece ?? ""], price: words.pieces[why.price ?? ""] };
  /** @type {Record<string, string>} */
  const texts = {
    "allowed-mate": t("It allows mate in {moves}.", { moves }),
    "missed-mate": t("It misses mate in {moves}.", { moves }),
    "lost-piece": why.price
      ? t("It loses the {piece} for the {price}.", names)
      : t("It loses the {piece}.", names),
    "missed-piece": why.price
      ? t("It misses winning the {piece} for the {price}.", names)
      : t("It misses winning the {piece}.", names),
    "missed-win": t("It lets a winning position slip."),
  };
  return texts[why.kind];
}
