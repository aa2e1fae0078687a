import { api } from "../api.js";
import { statusText, termsText } from "../arena/words.js";
import { dateText } from "../describe.js";
import { all, byId, draw, enablePage, html, icon, pageData } from "../dom.js";
import { chosenClock, formDialog, LEAVING, onSubmit, showWhatApplies } from "../forms.js";
import { me, t } from "../site.js";

/** @import { ArenaSummary } from "../wire.js" */

/** @param {ArenaSummary} arena */
function card(arena) {
  const date = dateText(arena.created_at);
  return html`<li><a class="room" href="/a/${arena.id}">
    <span class="emblem">${icon("zap")}</span>
    <span class="about-game">
      <strong>${arena.name}</strong>
      <small>${termsText(arena)}</small>
      <small>${date} · ${t("Players: {count}", { count: arena.player_count })}</small>
      <span class="outcome ${arena.status === "over" ? "" : "good"}">
        ${arena.status === "running" ? t("Under way") : statusText(arena)}
      </span>
    </span>
  </a></li>`;
}

function setUpCreating() {
  const { form, open } = formDialog("new-arena");
  // Without a clock, one slow player could hold an opponent for the whole arena.
  all('[name="clock"][value="none"]', form)[0].closest("label")?.remove();
  form.oninput = () => showWhatApplies(form);
  showWhatApplies(form);
  byId("open-new-arena").onclick = open;

  onSubmit(form, async (chosen) => {
    const { id } = await api("arenas", {
      name: chosen.title,
      game: chosen.game,
      minutes: Number(chosen.duration),
      clock: chosenClock(chosen),
      streaks: "streaks" in chosen,
      rated: "rated" in chosen,
    });
    location.assign(`/a/${id}`);
    await LEAVING;
  });
}

draw(byId("arenas"), pageData("summaries").map(card));
if (me && !me.is_guest) setUpCreating();

enablePage();
