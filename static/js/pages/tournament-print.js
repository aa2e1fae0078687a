import { byId, el, enablePage, pageData, update } from "../dom.js";
import { t } from "../site.js";
import { crossTable, crossTableNotes } from "../tournament/cross-table.js";
import { pairingsTable, standingsTable, tieBreakNotes } from "../tournament/tables.js";
import { progressText, termsText } from "../tournament/words.js";

/** @import { Tournament } from "../tournament/types.js" */

/** @type {Tournament} */
const event = pageData("event");

/** @typedef {{title: string, draw(): HTMLElement[]}} Part */

/** @type {Part[]} */
const rounds = event.rounds.map((boards, index) => ({
  title: t("Round {number}", { number: index + 1 }),
  draw: () => [pairingsTable(event, boards)],
}));
/** @type {Part[]} */
const parts = [
  { title: t("Standings"), draw: () => [standingsTable(event), tieBreakNotes(event)] },
  { title: t("Cross table"), draw: () => [crossTable(event), crossTableNotes(event)] },
  ...rounds,
];

const choice = byId("part", HTMLSelectElement);
update(
  choice,
  ...[...parts.map(({ title }) => title), t("Everything")].map((title) => el("option", {}, title)),
);
const isUnderWay = event.rounds.at(-1)?.some((board) => !board.result);
choice.selectedIndex = isUnderWay ? parts.length - 1 : event.status === "over" ? parts.length : 0;

function draw() {
  const chosen = parts[choice.selectedIndex];
  const sections = (chosen ? [chosen] : parts).map((part) =>
    el("section", {}, el("h2", {}, part.title), ...part.draw()),
  );
  update(byId("parts"), ...sections);
}
draw();
choice.addEventListener("change", draw);

byId("event-terms").textContent = `${termsText(event)} · ${progressText(event)}`;
byId("print").addEventListener("click", () => print());

enablePage();
