import { api } from "../api.js";
import { byId, el, enablePage, field, icon, pageData, update } from "../dom.js";
import { chosenClock, formDialog, LEAVING, onSubmit, showWhatApplies } from "../forms.js";
import { recall, remember } from "../preferences.js";
import { language, me, t } from "../site.js";
import { progressText, termsText } from "../tournament/words.js";

/** @import { Summary } from "../tournament/types.js" */

const REMEMBERED = ["game", "system", "rounds", "clock", "minutes", "increment"];

/** @param {Summary} event */
function card(event) {
  const date = new Date(event.created_at).toLocaleDateString(language, { dateStyle: "medium" });
  const facts = [date, t("Players: {count}", { count: event.player_count })];
  if (event.organiser_id === me?.id) facts.push(t("Organiser"));
  const about = el(
    "span",
    { class: "about-game" },
    el("strong", {}, event.name),
    el("small", {}, termsText(event)),
    el("small", {}, facts.join(" · ")),
    el(
      "span",
      { class: event.status === "over" ? "outcome" : "outcome good" },
      progressText(event),
    ),
  );
  const emblem = el("span", { class: "emblem" }, icon("medal"));
  return el("li", {}, el("a", { class: "room", href: `/t/${event.id}` }, emblem, about));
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
      on_wood: "on_wood" in chosen,
    });
    location.assign(`/t/${id}`);
    await LEAVING;
  });
}

update(byId("events"), ...pageData("summaries").map(card));
if (me && !me.is_guest) setUpCreating();

enablePage();
