// What is only ever printed: the list by name, result slips, signatures and certificates.
import { pointsText, SIDES } from "../describe.js";
import { html } from "../dom.js";
import { games, language, t } from "../site.js";
import { row, table } from "./tables.js";

/** @import { Part } from "./parts.js" */

/**
 * In Vietnamese a list goes by the given name, which comes last.
 * @param {string} one
 * @param {string} other
 */
function byName(one, other) {
  const given = (/** @type {string} */ name) =>
    (language === "vi" && /(\S+)(?: \(\d+\))?$/.exec(name)?.[1]) || name;
  return given(one).localeCompare(given(other), language) || one.localeCompare(other, language);
}

/** @param {Part} part */
export function pairingsByName(part) {
  const { sides } = games[part.game];
  const seats = (part.rounds.at(-1) ?? []).flatMap(({ board, first, second }) =>
    second
      ? [
          [first, `${board}`, sides.first, second],
          [second, `${board}`, sides.second, first],
        ]
      : [[first, "–", "–", t("Bye")]],
  );
  seats.sort(([one], [other]) => byName(one, other));
  const rows = seats.map((cells) => row(false, cells));
  return table("by-name", [t("Player"), t("Board no."), t("Colour"), t("Opponent")], rows);
}

/** @param {Part} part */
export function resultSlips(part) {
  const { sides } = games[part.game];
  const boards = (part.rounds.at(-1) ?? []).filter(({ second }) => second);
  const slips = boards.map((board) => {
    const place = t("Round {round}, board {board}", { round: part.round, board: board.board });
    const players = SIDES.map(
      (side) => html`<p><small>${sides[side]}</small><b>${board[side]}</b></p>`,
    );
    const boxes = ["1 : 0", "½ : ½", "0 : 1"].map((each) => html`<span>${each}</span>`);
    return html`<li>
      <header>${[part.name, part.title].filter(Boolean).join(" · ")}<b>${place}</b></header>
      <div>${players}</div>
      <div class="boxes">${boxes}</div>
      ${signatures(sides.first, sides.second, t("Arbiter"))}
    </li>`;
  });
  return html`<ul class="slips">${slips}</ul>`;
}

/** @param {string[]} roles */
function signatures(...roles) {
  const places = roles.map(
    (role) => html`<p><b>${role}</b><small>${t("(Signature and full name)")}</small></p>`,
  );
  return html`<div class="signatures">${places}</div>`;
}

export function officialSignatures() {
  const now = new Date();
  const [day, month] = [now.getDate(), now.getMonth() + 1];
  // Vietnamese papers write a day below 10, and January and February, with a zero.
  const [dd, mm] = [day < 10 ? `0${day}` : day, month < 3 ? `0${month}` : month];
  const date =
    language === "vi"
      ? `Ngày ${dd} tháng ${mm} năm ${now.getFullYear()}`
      : now.toLocaleDateString(language, { dateStyle: "long" });
  return html`<footer class="signed">
    <p>${date}</p>
    ${signatures(t("Chief arbiter"), t("For the organisers"))}
  </footer>`;
}

/** @param {Part} part whose name may say "section" already */
function sectionText({ title }) {
  return /^(bảng|section|$)/i.test(title) ? title : t("Section {name}", { name: title });
}

/**
 * Those who share the last of the places each get one.
 * @param {Part} part
 * @param {number} places
 */
export function certificates(part, places) {
  const played = new Set(part.rounds.flat().flatMap(({ first, second }) => [first, second]));
  return part.standings
    .filter(({ rank, annulled, name }) => rank <= places && !annulled && played.has(name))
    .map(({ name, club, rank, points }) => {
      const scored = t("Points: {points}", { points: pointsText(points) });
      const section = sectionText(part);
      return certificate(part, name, club && t("Of {club}", { club }), rank, [section, scored]);
    });
}

/**
 * @param {Part} part
 * @param {number} places
 * @param {number} section 0 for the whole event
 */
export function teamCertificates(part, places, section) {
  const title = section ? sectionText(part) : "";
  return part.teams
    .filter((team) => team.section === section && team.rank <= places)
    .map(({ name, rank }) => certificate(part, name, "", rank, [t("Team result"), title]));
}

/**
 * @param {Part} part
 * @param {string} name
 * @param {string} origin
 * @param {number} rank
 * @param {string[]} facts
 */
function certificate(part, name, origin, rank, facts) {
  const named = [t("First place"), t("Second place"), t("Third place"), t("Fourth place")];
  return html`<div class="certificate">
    <p class="occasion">${part.name}</p>
    <h3>${t("Certificate")}</h3>
    <p>${t("The organisers certify that")}</p>
    <p class="winner">${name}</p>
    <p>${origin}</p>
    <p class="place">${named[rank - 1] ?? t("Place {rank}", { rank })}</p>
    <p>${[games[part.game].name, ...facts].filter(Boolean).join(" · ")}</p>
    ${officialSignatures()}
  </div>`;
}
