// The totals over all of a class's homework: by topic, and by pupil.
import { html, icon } from "../dom.js";
import { games, t } from "../site.js";

/** @import { ClassProgress, PupilProgress, TopicProgress } from "../wire.js" */

const WEAKEST = 3;

/** @param {ClassProgress} progress */
export function totalsOf({ topics, pupils }) {
  if (topics.length === 0) return null;
  const hasBothGames = topics.some(({ game }) => game !== topics[0].game);

  /** @param {TopicProgress} topic */
  function bar({ game, name, solved, helped, failed }) {
    const count = t("{solved} of {all} solved", { solved, all: solved + failed });
    return html`<li>
      <span>${name}${hasBothGames ? html` <span class="tag">${games[game].name}</span>` : null}</span>
      <progress max=${solved + failed} value=${solved} aria-label=${name}></progress>
      <small>${count}${helped ? `, ${t("{count} with help", { count: helped })}` : ""}</small>
    </li>`;
  }

  const others = html`<details>
    <summary>${icon("chevron-down")}${t("The other topics")}</summary>
    <ul class="topics">${topics.slice(WEAKEST).map(bar)}</ul>
  </details>`;
  const headings = [t("Name"), t("Stars"), t("Solved"), t("Solved with help"), t("Failed")];
  return html`<section class="card totals">
    <h2>${t("What to teach next")}</h2>
    <ul class="topics">${topics.slice(0, WEAKEST).map(bar)}</ul>
    ${topics.length > WEAKEST ? others : null}
    <details>
      <summary>${icon("chevron-down")}${t("Each pupil's totals")}</summary>
      <table class="marks">
        <thead><tr>${headings.map((text) => html`<th scope="col">${text}</th>`)}</tr></thead>
        <tbody>${pupils.map(pupilRow)}</tbody>
      </table>
    </details>
  </section>`;
}

/** @param {PupilProgress} pupil */
function pupilRow({ name, stars, solved, helped, failed }) {
  const cells = [stars, solved - helped, helped, failed].map((count) => html`<td>${count}</td>`);
  return html`<tr><th scope="row">${name}</th>${cells}</tr>`;
}
