import { api } from "../api.js";
import { dateText } from "../describe.js";
import { byId, draw, enablePage, field, html, icon, pageData } from "../dom.js";
import { chosenClock, formDialog, LEAVING, onSubmit, showWhatApplies } from "../forms.js";
import { recall, remember } from "../preferences.js";
import { me, t } from "../site.js";
import { setUpImporting } from "../tournament/importing.js";
import { progressText, termsText } from "../tournament/words.js";

/** @import { EventSummary } from "../wire.js" */

const REMEMBERED = ["game", "system", "rounds", "clock", "minutes", "increment"];

/** @param {EventSummary} event */
function card(event) {
  const date = dateText(event.created_at);
  const facts = [date, t("Players: {count}", { count: event.player_count })];
  if (event.organiser_id === me?.id) facts.push(t("Organiser"));
  const about = html`<span class="about-game">
    <strong>${event.name}</strong>
    <small>${termsText(event)}</small>
    <small>${facts.join(" · ")}</small>
    <span class=${event.status === "over" ? "outcome" : "outcome good"}>${progressText(event)}</span>
  </span>`;
  const emblem = html`<span class="emblem">${icon("medal")}</span>`;
  return html`<li><a class="room" href="/t/${event.id}">${emblem}${about}</a></li>`;
}

function setUpCreating() {
  const { form, open } = formDialog("new-event");
  const last = recall("new-event");
  for (const name of REMEMBERED) field(form, name).value = last[name] ?? field(form, name).value;

  showWhatApplies(form);
  form.addEventListener("input", () => showWhatApplies(form));
  byId("open-new-event").addEventListener("click", open);

  onSubmit(form, async (chosen) => {
    remember("new-event", Object.fromEntries(REMEMBERED.map((name) => [name, chosen[name]])));
    const { id } = await api("tournaments", {
      name: chosen.name,
      game: chosen.game,
      system: chosen.system,
      rounds: Number(chosen.rounds) || null,
      clock: chosenClock(chosen),
      double: "double" in chosen,
      rated: "rated" in chosen,
      over_the_board: "over_the_board" in chosen,
    });
    location.assign(`/t/${id}`);
    await LEAVING;
  });
}

draw(byId("events"), pageData("summaries").map(card));
if (me && !me.is_guest) {
  setUpCreating();
  setUpImporting();
}

enablePage();
