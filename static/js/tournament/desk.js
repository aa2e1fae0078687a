// The organiser's desk: starting rounds, letting people back in, and the settings.
import { api } from "../api.js";
import { byId, draw, field, html, repeat } from "../dom.js";
import { attempt, clearError, formDialog, onPress, onSubmit } from "../forms.js";
import { confirm } from "../messages.js";
import { t } from "../site.js";
import { nextBye, partsOf, peopledParts } from "./parts.js";

/** @import { Tournament } from "../wire.js" */
/** @import { Part } from "./parts.js" */
/** @import { Feed } from "./feed.js" */

/** @param {Feed} feed */
export function setUpDesk(feed) {
  const desk = byId("desk");
  const start = byId("start-round", HTMLButtonElement);
  // The number makes a second press ask for the same round again.
  start.addEventListener("click", () =>
    attempt(desk, () => feed.send("rounds", { round: behind(feed.event)[0].round + 1 })),
  );
  const startOne = byId("start-section", HTMLButtonElement);
  startOne.addEventListener("click", () => {
    const { section, round } = feed.part;
    attempt(desk, () => feed.send("rounds", { section, round: round + 1 }));
  });
  onPress(byId("claims"), (value) => attempt(desk, () => feed.send("claims", JSON.parse(value))));
  // When the laptop has a new address, as it may next week, every phone counts as new.
  byId("let-all-in").addEventListener("click", () =>
    attempt(desk, async () => {
      for (const claim of uncontested(feed.event))
        await feed.send("claims", { ...claim, granted: true });
    }),
  );

  let stamp = "";
  feed.draws(() => {
    const { event } = feed;
    if (stamp !== event.stamp) clearError(desk);
    stamp = event.stamp;
    const [due, { part }] = [behind(event), feed];
    const hasSections = event.sections.length > 0;
    start.hidden = !due.length;
    start.disabled = !due.every(isReady);
    start.textContent = t("Start round {number}", { number: (due[0]?.round ?? 0) + 1 });
    const canStart = hasRoundsLeft(part) && isReady(part) && Boolean(part.section || !hasSections);
    startOne.hidden = !(hasSections && canStart);
    startOne.textContent = t("Start round {number} in {section} only", {
      number: part.round + 1,
      section: part.title,
    });
    byId("open-pairing").hidden = !canStart;
    draw(byId("desk-status"), hasSections ? sectionLines(event) : statusText(part));
    const count = uncontested(event).length;
    byId("let-all-in").hidden = count < 2;
    byId("let-all-in").textContent = t("Let all {count} in", { count });
    draw(
      byId("claims"),
      repeat(
        event.claims,
        (each) => each.user_id,
        (each) => claimItem(event, each),
      ),
    );
  });
  setUpSettings(feed);
}

/** @param {Part} part */
function counts(part) {
  const plays = part.field.filter((row) => row.attendance === "present" && !nextBye(part, row));
  const waiting = part.rounds.at(-1)?.filter((board) => !board.result).length ?? 0;
  return { waiting, present: plays.length };
}

/** @param {Part} part */
function isReady(part) {
  const { waiting, present } = counts(part);
  return !waiting && present >= 2;
}

/** @param {Part} part */
function hasRoundsLeft({ status, round, planned_rounds }) {
  return status !== "over" && (round === 0 || round < planned_rounds);
}

/**
 * The sections that the main button starts: those with the fewest rounds behind them.
 * @param {Tournament} event
 */
function behind(event) {
  const isViable = (/** @type {Part} */ { section, round, field }) =>
    !section || round || field.filter((row) => row.attendance !== "withdrawn").length > 1;
  const going = partsOf(event).filter((part) => hasRoundsLeft(part) && isViable(part));
  return going.filter(({ round }) => going.every((other) => other.round >= round));
}

/** @param {Tournament} event */
function sectionLines(event) {
  const lines = peopledParts(event).map((part) => {
    const state = part.status === "over" ? t("Finished") : statusText(part);
    const round = part.status === "playing" ? ` · ${t("R{number}", { number: part.round })}` : "";
    return html`<span><b>${part.title}${round}:</b> ${state}</span>`;
  });
  const count = event.standings.filter((row) => !row.section).length;
  const warning = t("In no section, and so not paired: {count}", { count });
  return [count ? html`<span class="warning">${warning}</span>` : null, lines];
}

/** @param {Tournament} event */
function uncontested({ claims }) {
  return claims.filter(
    (one) => !claims.some((other) => other !== one && other.entrant === one.entrant),
  );
}

/** @param {Part} event */
function statusText(event) {
  const { waiting, present } = counts(event);
  if (event.status === "over") return t("The tournament is over. You can still correct a result.");
  if (waiting) return t("Results still to come: {count}", { count: waiting });
  if (present < 2) return t("A round needs at least two players who are present.");
  if (event.round) return t("All results are in. Players present: {count}", { count: present });
  const size = { count: present, rounds: event.planned_rounds };
  const text = t("Players present: {count} · Rounds: {rounds}", size);
  const most = present - 1 + (present % 2);
  if (event.planned_rounds <= most) return text;
  return `${text}. ${t("These players can fill at most {most}, since nobody meets twice.", { most })}`;
}

/**
 * @param {Tournament} event
 * @param {Tournament["claims"][number]} claim
 */
function claimItem(event, { user_id, name, entrant }) {
  const place = `${event.standings.find(({ id }) => id === entrant)?.name}`;
  const text =
    name === place
      ? t("{name} asks to play from a new phone.", { name })
      : t("{name} asks for the place of {place}.", { name, place });
  const buttons = [false, true].map((granted) => {
    const value = JSON.stringify({ user_id, entrant, granted });
    return html`<button value=${value}
      class=${granted ? "primary" : ""}>${granted ? t("Let in") : t("Decline")}</button>`;
  });
  return html`<li><p>${text}</p><div class="buttons">${buttons}</div></li>`;
}

/** @param {Feed} feed */
function setUpSettings(feed) {
  const { form, open, close } = formDialog("event-settings");
  byId("open-event-settings").addEventListener("click", () => {
    const { event } = feed;
    field(form, "name").value = event.name;
    if (event.system === "swiss") field(form, "rounds").value = `${event.swiss_rounds}`;
    field(form, "open").checked = event.open;
    field(form, "over_the_board").checked = event.over_the_board;
    byId("cancel-round").hidden = feed.part.status !== "playing";
    byId("end-event").hidden = event.status !== "playing";
    byId("resume-event").hidden = !event.ended;
    open();
  });
  onSubmit(form, async ({ name, rounds, ...switches }) => {
    const [isOpen, over_the_board] = ["open" in switches, "over_the_board" in switches];
    await feed.send("settings", {
      name,
      rounds: Number(rounds) || null,
      open: isOpen,
      over_the_board,
    });
    close();
  });

  /** @type {Record<string, () => Promise<unknown>>} */
  const steps = {
    async cancel() {
      const question = t("Cancel this round? Its games stop, and you can pair it again.");
      const { section, title, round } = feed.part;
      if (await confirm(title ? `${title}: ${question}` : question, t("Cancel the round")))
        await feed.send("cancel-round", { section, round });
    },
    end: () => feed.send("settings", { ended: true }),
    resume: () => feed.send("settings", { ended: false }),
    async delete() {
      const question = t("Delete this tournament and its results? Players keep their games.");
      if (!(await confirm(question, t("Delete")))) return;
      await api(`tournaments/${feed.event.id}/delete`, {});
      location.replace("/tournaments");
    },
  };
  onPress(form, (step) => attempt(form, () => steps[step]().then(close)));
}
