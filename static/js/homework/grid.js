// One assignment as a table of pupils by tasks.
import { html, icon, pageData } from "../dom.js";
import { games, t } from "../site.js";
import { dueText } from "./dates.js";

/** @import { AssignmentView, PupilProgress } from "../wire.js" */

const { names, icons, is_archived: isArchived } = pageData("progress");
const NOT_SET = "-";

/** @param {string} letter */
function mark(letter) {
  const symbol = icons[letter] && icon(icons[letter]);
  return html`<span class="mark" data-mark=${letter}>${symbol}</span>`;
}

/** @param {string} letters */
const solvedIn = (letters) => letters.replace(/[^sh]/g, "").length;

/**
 * They have failed at least two tasks, and at least as many as they have solved.
 * @param {string} letters
 */
const isStuck = (letters) =>
  letters.replace(/[^fcg]/g, "").length >= Math.max(2, solvedIn(letters));

/** @param {string} letters */
const isUnstarted = (letters) => !/[^.]/.test(letters);

/**
 * A pressed button's value is "change INDEX", or "cell INDEX PUPIL NUMBER".
 * @param {AssignmentView} assignment
 * @param {number} index among those shown
 * @param {PupilProgress[]} everyone
 */
export function gridOf({ id, game, title, due, labels }, index, everyone) {
  const pupils = everyone.filter(({ marks }) => !marks[index].startsWith(NOT_SET));

  /** @param {PupilProgress} pupil */
  function row({ id: pupilId, name, marks }) {
    const cells = [...marks[index]].map(
      (letter, task) => html`<td><button type="button" value="cell ${index} ${pupilId} ${task + 1}"
        title=${names[letter]} aria-label=${names[letter]}>${mark(letter)}</button></td>`,
    );
    const tally = html`<td>${solvedIn(marks[index])}/${labels.length}</td>`;
    return html`<tr><th scope="row">${name}</th>${tally}${cells}</tr>`;
  }

  /**
   * @param {string} heading
   * @param {(letters: string) => boolean} holds
   */
  function named(heading, holds) {
    const found = pupils.filter(({ marks }) => holds(marks[index])).map(({ name }) => name);
    if (found.length === 0) return null;
    return html`<p><strong>${heading} (${found.length})</strong> ${found.join(", ")}</p>`;
  }

  const heads = labels.map(
    (label, task) => html`<th scope="col">
      <a href="/homework/${id}/${task + 1}" title=${label}>${task + 1}</a>
    </th>`,
  );
  const sums = labels.map(
    (_, task) => html`<td>${solvedIn(pupils.map(({ marks }) => marks[index][task]).join(""))}</td>`,
  );
  const change = html`<button type="button" class="icon-button" value="change ${index}"
    title=${t("Change the homework")} aria-label=${t("Change the homework")}>${icon("pencil")}</button>`;
  return html`<section id=${id} class="card stack assignment">
    <header>
      <div><h2>${title}</h2><p class="muted">${games[game].name} · ${dueText(due)}</p></div>
      <div class="homework-tools unprinted">
        <a class="button" href="/homework/${id}/1">${icon("play")}${t("Try it")}</a>
        <a class="button" href="/homework/${id}/worksheet">${icon("printer")}${t("Worksheet")}</a>
        ${isArchived ? null : change}
      </div>
    </header>
    <div class="beside">
      ${named(t("Need help"), isStuck)}${named(t("Not started"), isUnstarted)}
      <p class="muted">${runsOf(labels).join(" · ")}</p>
    </div>
    <div class="grid-scroller"><table class="marks">
      <thead><tr><th scope="col">${t("Name")}</th><th scope="col">${t("Solved")}</th>${heads}</tr></thead>
      <tbody>${pupils.map(row)}</tbody>
      <tfoot><tr><th scope="row">${t("Solved")}</th><td></td>${sums}</tr></tfoot>
    </table></div>
  </section>`;
}

/**
 * Such as "1–5: Fork".
 * @param {string[]} labels
 */
function runsOf(labels) {
  let first = 0;
  return labels.flatMap((label, index) => {
    if (label !== labels[index - 1]) first = index;
    if (label === labels[index + 1]) return [];
    return `${first < index ? `${first + 1}–` : ""}${index + 1}: ${label}`;
  });
}
