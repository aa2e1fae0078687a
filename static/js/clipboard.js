import { draw, icon } from "./dom.js";
import { toast } from "./messages.js";
import { t } from "./site.js";

/**
 * Copy a field's text, and say so on the button that asked.
 * @param {HTMLInputElement} input
 * @param {HTMLElement} button
 */
export async function copyField(input, button) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // On plain HTTP, as on a LAN, browsers have no navigator.clipboard.
    if (!document.execCommand("copy")) return toast(t("The text is selected. Copy it from there."));
  }
  draw(button, icon("check"), t("Copied"));
}
