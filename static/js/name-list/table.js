// A list as it was understood, with a choice for each column and a switch for each row.
import { live } from "/static/vendor/lit/directives/live.js";
import { html, nothing } from "../dom.js";
import { t } from "../site.js";

/** @import { NameList } from "../wire.js" */

/** @typedef {{name: string, birth_date: string | null, sex: string | null, club: string | null, rating: number | null}} Person */
/** @typedef {{cells: string[], is_on: boolean}} Row */

const ROLES = {
  name: t("Full name"),
  given: t("Given name"),
  birth_date: t("Birth date"),
  sex: t("Sex"),
  club: t("School or club"),
  rating: t("Rating"),
  ignored: t("Ignored"),
};

/** @param {Event} event */
const inputOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/**
 * @param {NameList} list its table is changed in place
 * @param {string[]} present
 * @param {() => void} onChange
 * @param {string} sheet the chosen one
 * @param {(sheet: string) => void} onSheet
 */
export function understoodTable({ people, table, sheets }, present, onChange, sheet, onSheet) {
  if (table.rows.length === 0) return nothing;
  const { columns, rows } = table;

  /** @param {string} role @param {number} at */
  const heading = (role, at) => html`<th scope="col">
    <select aria-label=${t("Column {number}", { number: at + 1 })}
      @change=${(/** @type {Event} */ event) => {
        columns[at] = /** @type {(typeof columns)[0]} */ (inputOf(event).value);
        onChange();
      }}>
      ${Object.entries(ROLES).map(
        ([value, label]) => html`<option value=${value}
        .selected=${live(value === role)}>${label}</option>`,
      )}
    </select>
  </th>`;

  /** @param {Row} row */
  const line = (row) => html`<tr class=${row.is_on ? "" : "off"}>
    <td><label><input type="checkbox" aria-label=${row.cells.join(" ")} .checked=${live(row.is_on)}
      @change=${(/** @type {Event} */ event) => {
        row.is_on = inputOf(event).checked;
        onChange();
      }}></label></td>
    ${row.cells.map((cell, at) => html`<td class=${columns[at]}>${cell}</td>`)}
  </tr>`;

  const left = rows.filter((row) => !row.is_on).length;
  const names = people.map(({ name }) => name);
  const everyone = [...names, ...present].map((name) => name.toLowerCase());
  const twice = new Set(names.filter((name, at) => everyone.includes(name.toLowerCase(), at + 1)));
  return html`
    ${sheets.length > 1 ? sheetChoice(sheets, sheet, onSheet) : nothing}
    <p role="status">
      ${t("Names found: {count}", { count: people.length })}
      ${left ? ` · ${t("Rows left out: {count}", { count: left })}` : nothing}
      ${twice.size ? html`<br><b>${t("The same name twice: {names}", { names: [...twice].join(", ") })}</b>` : nothing}
    </p>
    <div class="name-scroller" role="region" tabindex="0" aria-label=${t("The list")}>
      <table>
        <thead><tr><td></td>${columns.map(heading)}</tr></thead>
        <tbody>${rows.map(line)}</tbody>
      </table>
    </div>`;
}

/**
 * @param {string[]} sheets
 * @param {string} sheet the chosen one
 * @param {(sheet: string) => void} onSheet
 */
function sheetChoice(sheets, sheet, onSheet) {
  return html`<label class="field">${t("Sheet")}
    <select @change=${(/** @type {Event} */ event) => onSheet(inputOf(event).value)}>
      ${sheets.map(
        (name) => html`<option value=${name}
        .selected=${live(name === (sheet || sheets[0]))}>${name}</option>`,
      )}
    </select>
  </label>`;
}
