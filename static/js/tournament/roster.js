// The organiser's list of players: adding names, and changing one player.
import { api } from "../api.js";
import { pointsText } from "../describe.js";
import { all, byId, draw, field, html } from "../dom.js";
import { attempt, formDialog, onPress, onSubmit, showError } from "../forms.js";
import { nameListDialog } from "../name-list/dialog.js";
import { t } from "../site.js";
import { hasBeenPaired } from "./own-board.js";
import { partOf } from "./parts.js";

/** @import { AllDetails, StandingView, Tournament } from "../wire.js" */
/** @import { Feed } from "./feed.js" */

const DETAILS = /** @type {const} */ (["birth_year", "sex", "club", "rating"]);

/** @param {Feed} feed */
export function setUpRoster(feed) {
  const open = nameListDialog({
    present: () => feed.event.standings.map(({ name }) => name),
    add: (players, key) => feed.send("players", { players, key }),
  });
  byId("add-players").addEventListener("click", open);
  setUpChanging(feed);
}

/** @param {Feed} feed */
function setUpChanging(feed) {
  const { form, open, close } = formDialog("player-dialog");
  const details = byId("player-details", HTMLFieldSetElement);
  /** @type {StandingView} */
  let player;

  /** @param {object} changes */
  async function change(changes) {
    await feed.send("player", { entrant: player.id, ...changes });
    close();
    all(`#shown [value="player ${player.id}"]`)[0]?.focus();
  }

  /** They are private, and so not in the feed. Until they have come, saving leaves them alone. */
  async function fillDetails() {
    const { id } = player;
    details.disabled = true;
    for (const key of DETAILS) field(form, key).value = "";
    /** @type {AllDetails} */
    const { entrants } = await api(`tournaments/${feed.event.id}/details`);
    const own = entrants.find((each) => each.id === id);
    if (!own || id !== player.id) return;
    for (const key of DETAILS) field(form, key).value = `${own[key] ?? ""}`;
    details.disabled = false;
  }

  onPress(byId("shown"), (value) => {
    const { event } = feed;
    const pressed = event.standings.find(({ id }) => value === `player ${id}`);
    if (!pressed) return;
    player = pressed;
    byId("player-title").textContent = player.name;
    field(form, "name").value = player.name;
    field(form, "attendance").value = player.attendance;
    byId("remove-player").hidden = hasBeenPaired(event, player.name);
    const sections = event.sections.map(
      ({ id, name }) => html`<option value=${id}>${name}</option>`,
    );
    const none = player.section ? null : html`<option value="0">${t("No section")}</option>`;
    draw(field(form, "section"), none, sections);
    field(form, "section").value = `${player.section}`;
    byId("player-section").hidden = !sections.length;
    drawByes(event, player);
    open();
    fillDetails().catch((error) => showError(form, error));
  });
  onSubmit(form, (typed) => {
    const known = {
      birth_year: Number(typed.birth_year) || null,
      sex: typed.sex || null,
      club: typed.club,
      rating: Number(typed.rating) || null,
    };
    const byes = Object.entries(typed)
      .filter(([key, points]) => key.startsWith("bye ") && points)
      .map(([key, points]) => ({ round: Number(key.slice(4)), points: Number(points) }));
    const section = Number(typed.section);
    return change({
      name: typed.name,
      attendance: typed.attendance,
      ...(details.disabled ? {} : known),
      section: section && section !== player.section ? section : null,
      byes: byId("player-byes").hidden ? null : byes,
    });
  });
  onPress(form, () => attempt(form, () => change({ remove: true })));
}

/**
 * A choice for each round in which the player has no board.
 * @param {Tournament} event
 * @param {StandingView} player
 */
function drawByes(event, { name, section, byes }) {
  const { rounds, planned_rounds, system } = partOf(event, section);
  const free = Array.from({ length: system === "swiss" ? planned_rounds : 0 }, (_, at) => at + 1)
    .filter((n) => !rounds[n - 1]?.some(({ first, second }) => first === name || second === name))
    .map((number) => {
      const given = byes.find(({ round }) => round === number)?.points;
      const options = [0, 0.5, 1].map(
        (each) =>
          html`<option value=${each} .selected=${each === given}>${pointsText(each)}</option>`,
      );
      return html`<label class="field">${t("Round {number}", { number })}
        <select name="bye ${number}"><option value="">–</option>${options}</select>
      </label>`;
    });
  draw(byId("byes"), null); // so that the last player's choices do not stay
  draw(byId("byes"), free);
  byId("player-byes").hidden = !free.length;
  byId("player-byes").toggleAttribute("open", byes.length > 0);
}
