// Sizes and lists, as the host's page writes them.
import { html } from "../dom.js";
import { language } from "../site.js";

/** @param {number} bytes */
export function sizeText(bytes) {
  const [amount, unit] = bytes >= 1e9 ? [bytes / 1e9, "GB"] : [bytes / 1e6, "MB"];
  return `${amount.toLocaleString(language, { maximumFractionDigits: 1 })} ${unit}`;
}

/**
 * @param {unknown} rows
 * @param {string | false} [whenEmpty] given if there are none
 */
export function list(rows, whenEmpty) {
  return whenEmpty
    ? html`<p class="empty">${whenEmpty}</p>`
    : html`<ul class="host-rows">${rows}</ul>`;
}
