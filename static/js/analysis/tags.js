// A record's tags in the dialog that saves it: the usual ones by name, and any others in rows.
import { all, byId, element, html, icon } from "../dom.js";
import { t } from "../site.js";

const NAME = /^[\p{L}\p{N}_]{1,60}$/u;
const WRITTEN_BY_US = ["fen", "setup", "result", "variant", "game", "format"];

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} saved
 * @returns {() => Record<string, string>} the tags as they are now. It throws if one is wrong.
 */
export function setUpTags(form, saved) {
  const fields = /** @type {HTMLInputElement[]} */ (all("[data-tag]", form));
  const rows = byId("tag-rows");

  function addRow(name = "", value = "") {
    const row = element(html`<div class="tag-row">
      <input .value=${name} maxlength="60" placeholder=${t("Tag")} aria-label=${t("Tag")}
        list="tag-names" autocomplete="off" spellcheck="false">
      <input .value=${value} maxlength="500" placeholder=${t("Value")} aria-label=${t("Value")}
        autocomplete="off">
      <button type="button" class="icon-button" title=${t("Remove this tag")}
        aria-label=${t("Remove this tag")} @click=${() => remove(row)}>${icon("x")}</button>
    </div>`);
    return rows.appendChild(row);
  }

  /** @param {HTMLElement} row */
  function remove(row) {
    row.remove();
    byId("add-tag").focus();
  }

  for (const [name, value] of Object.entries(saved)) {
    if (value && !fields.some(({ dataset }) => dataset.tag === name)) addRow(name, value);
  }
  byId("add-tag").addEventListener("click", () => all("input", addRow())[0].focus());

  return () => {
    const pairs = [
      ...fields.map((input) => [`${input.dataset.tag}`, input.value]),
      ...[...rows.children].map((row) => [...row.querySelectorAll("input")].map((i) => i.value)),
    ];
    /** @type {Map<string, string>} */
    const tags = new Map();
    for (const [typed, value] of pairs.filter(([, value]) => value.trim())) {
      const name = typed.trim().normalize();
      if (!NAME.test(name)) throw new Error(t("A tag’s name is one word, such as Annotator."));
      if (WRITTEN_BY_US.includes(name.toLowerCase())) {
        throw new Error(t("The tag {name} is written for you. Remove it.", { name }));
      }
      if (tags.has(name)) throw new Error(t("The tag {name} is there twice.", { name }));
      tags.set(name, value);
    }
    // Those that it had keep their order.
    const names = new Set([...Object.keys(saved).filter((name) => tags.has(name)), ...tags.keys()]);
    return Object.fromEntries([...names].map((name) => [name, `${tags.get(name)}`]));
  };
}
