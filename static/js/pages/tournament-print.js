import { byId, draw, enablePage, html, pageData } from "../dom.js";
import { t } from "../site.js";
import { crossTable, crossTableNotes } from "../tournament/cross-table.js";
import * as papers from "../tournament/papers.js";
import { groupOf, peopledParts } from "../tournament/parts.js";
import { pairingsTable, standingsTable, teamsTable } from "../tournament/tables.js";
import { tieBreakNotes } from "../tournament/tiebreaks.js";
import { progressText, termsText } from "../tournament/words.js";

/** @import { Tournament } from "../wire.js" */
/** @import { Content } from "../dom.js" */
/** @import { Part } from "../tournament/parts.js" */

/** @type {Tournament} */
const event = pageData("event");
const parts = peopledParts(event);
const [choice, section] = ["part", "section"].map((id) => byId(id, HTMLSelectElement));
const places = byId("places", HTMLInputElement);

/**
 * @param {Part | null} part null for the whole event
 * @param {string} title
 * @param {Content[]} content
 */
function sheet(part, title, ...content) {
  const heading = [part?.title, title].filter(Boolean).join(" · ");
  const occasion = event.sections.length ? html`<p class="muted">${event.name}</p>` : null;
  return html`<section><h2>${heading}</h2>${occasion}${content}</section>`;
}

/**
 * Sections that play together have one list of boards between them.
 * @param {Part[]} chosen
 */
function groups(chosen) {
  return [...new Set(chosen.map((part) => groupOf(event, part.section)))]
    .map((group) => parts.filter((part) => groupOf(event, part.section) === group))
    .map((mates) => ({ ...mates[0], title: mates.map(({ title }) => title).join(" + ") }))
    .filter((part) => part.round);
}

/** @param {number} number */
const roundTitle = (number) => t("Round {number}", { number });
/** @param {Part[]} chosen */
const hasAllTeams = (chosen) => event.team_size && event.sections.length && chosen === parts;

/** @typedef {{title: string, draw(chosen: Part[]): Content}} Paper */

/** @type {Record<string, Paper>} */
const tables = {
  standings: {
    title: t("Standings"),
    draw: (chosen) =>
      chosen.map((part) => {
        const isOver = part.status === "over";
        const title = isOver ? t("Final standings") : t("Standings");
        const signed = isOver ? papers.officialSignatures() : null;
        return sheet(part, title, standingsTable(part), tieBreakNotes(part), signed);
      }),
  },
  cross: {
    title: t("Cross table"),
    draw: (chosen) =>
      groups(chosen).map((part) =>
        sheet(part, t("Cross table"), crossTable(part), crossTableNotes(part)),
      ),
  },
};
if (event.team_size) {
  /** @param {Part | null} part */
  const teams = (part) =>
    sheet(part, t("Teams"), teamsTable(event, part?.section ?? 0), papers.officialSignatures());
  tables.teams = {
    title: t("Teams"),
    draw: (chosen) => [chosen.map(teams), hasAllTeams(chosen) ? teams(null) : null],
  };
}
event.rounds.forEach((_, index) => {
  const title = roundTitle(index + 1);
  tables[`round-${index + 1}`] = {
    title,
    draw: (chosen) =>
      groups(chosen)
        .filter((part) => part.rounds[index])
        .map((part) => sheet(part, title, pairingsTable(part, part.rounds[index]))),
  };
});

/** @type {Record<string, Paper>} */
const offered = {
  ...tables,
  everything: {
    title: t("Everything"),
    draw: (chosen) => Object.values(tables).map((each) => each.draw(chosen)),
  },
  "by-name": {
    title: t("Pairings by name"),
    draw: (chosen) =>
      groups(chosen).map((part) =>
        sheet(part, roundTitle(part.round), papers.pairingsByName(part)),
      ),
  },
  slips: { title: t("Result slips"), draw: (chosen) => groups(chosen).map(papers.resultSlips) },
  certificates: {
    title: t("Certificates"),
    draw(chosen) {
      const count = Number(places.value);
      const over = chosen.filter(({ status }) => status === "over");
      const notYet = t("Certificates are ready once the last result is in.");
      if (!over.length) return html`<p class="empty">${notYet}</p>`;
      const isAllOver = hasAllTeams(chosen) && event.status === "over";
      return [
        over.map((part) => papers.certificates(part, count)),
        over.map((part) => papers.teamCertificates(part, count, part.section)),
        isAllOver ? papers.teamCertificates(parts[0], count, 0) : null,
      ];
    },
  },
};

draw(
  choice,
  Object.entries(offered).map(([key, { title }]) => html`<option value=${key}>${title}</option>`),
);
draw(
  section,
  [t("All sections"), ...parts.map(({ title }) => title)].map(
    (title) => html`<option>${title}</option>`,
  ),
);
section.hidden = !event.sections.length;
const isUnderWay = event.rounds.at(-1)?.some((board) => !board.result);
const atRest = event.status === "over" ? "everything" : "standings";
choice.value = isUnderWay ? `round-${event.round}` : atRest;

function drawParts() {
  const chosen = section.selectedIndex ? [parts[section.selectedIndex - 1]] : parts;
  byId("how-many").hidden = choice.value !== "certificates";
  byId("print-heading").hidden = ["certificates", "slips"].includes(choice.value);
  byId("parts").classList.toggle("in-sections", event.sections.length > 0);
  draw(byId("parts"), offered[choice.value].draw(chosen));
}
drawParts();
for (const each of [choice, section, places]) each.addEventListener("input", drawParts);

byId("event-terms").textContent = `${termsText(event)} · ${progressText(event)}`;
byId("print").addEventListener("click", () => print());

enablePage();
