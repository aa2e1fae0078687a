// Moves, labels and reasons in words.

import { el } from "../dom.js";
import { turnIn } from "../move-list.js";
import { notationFor } from "../preferences.js";
import { t } from "../site.js";

/** @import { Side } from "../types.js" */
/** @import { Label, Step, Review, Why } from "./review.js" */

/** @type {Record<Label, {name: string, glyph: string}>} */
export const LABELS = {
  inaccuracy: { name: t("Inaccuracy"), glyph: "?!" },
  mistake: { name: t("Mistake"), glyph: "?" },
  blunder: { name: t("Blunder"), glyph: "??" },
};

/** @param {Label} label */
export function badge(label) {
  const { name, glyph } = LABELS[label];
  return el("span", { class: `badge ${label}`, role: "img", "aria-label": name }, glyph);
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
  const { moves } = why;
  const names = { piece: words.pieces[why.piece], price: words.pieces[why.price ?? ""] };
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
