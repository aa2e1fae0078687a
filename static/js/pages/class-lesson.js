import { api } from "../api.js";
import { drawDiagrams } from "../board/diagrams.js";
import { setUpEntrance } from "../classroom/entrance.js";
import { figure, Room, standing } from "../classroom/room.js";
import { paceText } from "../describe.js";
import { byId, draw, enablePage, field, html, icon, repeat } from "../dom.js";
import { attempt, chosenClock, LEAVING, onSubmit, showWhatApplies } from "../forms.js";
import { confirm, toast, toastError } from "../messages.js";
import { recall, remember } from "../preferences.js";
import { t } from "../site.js";

/** @import { LiveBoard, Paired } from "../wire.js" */

const STUCK_MINUTES = 2;
const REMEMBERED = ["game", "by", "clock", "minutes", "increment"];

const room = new Room();
const present = setUpEntrance(room);
const form = byId("round", HTMLFormElement);
const memory = `lesson ${room.id}`;

for (const name of REMEMBERED) {
  field(form, name).value = recall(memory)[name] ?? field(form, name).value;
}

function showTerms() {
  showWhatApplies(form);
  const chosen = Object.fromEntries(REMEMBERED.map((name) => [name, field(form, name).value]));
  remember(memory, chosen);
  const terms = [
    paceText(chosenClock(chosen)),
    field(form, "fen").value.trim() ? t("From a position") : t("From the usual start"),
  ];
  draw(byId("terms-summary"), terms.join(" · "));
  byId("editor", HTMLAnchorElement).search = `?game=${chosen.game}`;
}
form.addEventListener("input", showTerms);
showTerms();

onSubmit(form, async (fields, button) => {
  const action = /** @type {HTMLButtonElement | null} */ (button)?.value ?? "pair";
  const pupils = present().map(({ id }) => id);
  const { game, by, fen } = fields;
  const terms = { game, by, fen: fen.trim() || null, clock: chosenClock(fields), pupils };
  const reply = await api(`classes/${room.id}/${action}`, terms);
  if (action !== "pair") {
    location.assign(reply.path);
    await LEAVING;
  }
  await room.ask("lesson");
  const { left_out } = /** @type {Paired} */ (reply);
  const odd = room.now.pupils.find(({ id }) => left_out.includes(id));
  if (odd) toast(t("{name} has no opponent this time.", { name: odd.name }));
  byId("boards").scrollIntoView({ block: "nearest" });
});

byId("teach").addEventListener("click", () => {
  remember("showing", { id: room.id }, "sessionStorage");
  const { value: fen } = field(form, "fen");
  const query = new URLSearchParams({ game: field(form, "game").value, fen: fen.trim() });
  location.assign(`/analysis?${query}`);
});

byId("stop-showing").addEventListener("click", () =>
  attempt(form, async () => {
    remember("showing", null, "sessionStorage");
    await api(`classes/${room.id}/board/stop`, {});
    await room.ask("lesson");
  }),
);

byId("end-games").addEventListener("click", async () => {
  const question = t("The pupils' unfinished games will end with no result.");
  if (await confirm(question, t("End the games"))) room.ask("end-games", {}).catch(toastError);
});

/** @param {LiveBoard} game */
function card(game) {
  const isProjected = room.now.projected === game.id;
  const project = () =>
    room.ask("projector", { game_id: isProjected ? null : game.id }).catch(toastError);
  const isStuck = game.idle_minutes >= STUCK_MINUTES;
  const note = isStuck
    ? t("No move for {count} min", { count: game.idle_minutes })
    : standing(game);
  return html`<li class=${isStuck ? "stuck" : ""}>
    <a href="/g/${game.id}">${figure(game)}</a>
    <p>
      <small>${note}</small>
      <button type="button" aria-pressed=${isProjected} aria-label=${t("Put on the projector")}
        title=${t("Put on the projector")} @click=${project}>${icon("projector")}</button>
    </p>
  </li>`;
}

room.draws(() => {
  const { boards, event, showing } = room.now;
  const count = present().filter(({ busy }) => !busy).length;
  const label = count
    ? t("Pair those who are free ({count})", { count })
    : t("Nobody is free to pair");
  draw(byId("pair"), icon("users"), label);
  byId("pair").classList.toggle("primary", count > 0);
  draw(
    byId("boards"),
    repeat(boards, ({ id }) => id, card),
  );
  drawDiagrams();
  byId("end-games").hidden = boards.every((game) => game.outcome || game.tournament_id);
  byId("stop-showing").hidden = !showing;
  byId("event").hidden = !event;
  if (event) byId("event", HTMLAnchorElement).href = event;
});

room.follow();
enablePage();
