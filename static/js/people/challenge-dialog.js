// Choosing the terms of a challenge. The last ones are remembered.
import { api, signInFrom } from "../api.js";
import { all, byId, field } from "../dom.js";
import { chosenClock, formDialog, LEAVING, onSubmit, showWhatApplies } from "../forms.js";
import { toast } from "../messages.js";
import { recall, remember } from "../preferences.js";
import { games, me, t } from "../site.js";

/** @import { Invitee, State } from "../wire.js" */

const REMEMBERED = ["game", "side", "pace", "clock", "minutes", "increment", "days"];

const { form, open, close } = formDialog("challenge");
/** @type {Invitee | null} */
let invitee = null;

/** @param {Invitee} person */
export function openChallenge(person) {
  invitee = person;
  byId("challenge-title").textContent = t("Challenge {name}", { name: person.name });
  const last = recall("challenge");
  for (const name of REMEMBERED) field(form, name).value = last[name] ?? field(form, name).value;
  showChoices();
  open();
  (field(form, "name") ?? byId("send-challenge")).focus();
}

function showChoices() {
  for (const [side, label] of Object.entries(games[field(form, "game").value].sides)) {
    all(`[value="${side}"] + span`, form)[0].textContent = label;
  }
  showWhatApplies(form, { invitee: invitee?.guest ? "guest" : "account" });
}

form.addEventListener("input", showChoices);

onSubmit(form, async (chosen) => {
  const values = REMEMBERED.map((name) => [name, field(form, name).value]);
  remember("challenge", Object.fromEntries(values));
  await signInFrom(form);
  /** @type {State} */
  const { id, status } = await api("games", {
    game: chosen.game,
    opponent: "friend",
    invitee: invitee?.id,
    side: chosen.side,
    rated: "rated" in chosen,
    ...(chosen.days ? { days: Number(chosen.days) } : { clock: chosenClock(chosen) }),
  });
  // A newcomer waits in the room, since this page was loaded before they had a name.
  if (status !== "open" || !me) {
    location.assign(`/g/${id}`);
    await LEAVING;
  }
  close();
  scrollTo({ top: 0 });
  toast(t("Your challenge has been sent."));
});
