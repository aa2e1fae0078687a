// The organiser's desk: starting rounds, letting people back in, and the settings.
import { api } from "../api.js";
import { byId, el, field } from "../dom.js";
import { attempt, clearError, formDialog, onPress, onSubmit } from "../forms.js";
import { confirm } from "../messages.js";
import { t } from "../site.js";
import { updateInPlace } from "./controls.js";

/** @import { Feed } from "./feed.js" */
/** @import { Tournament } from "./types.js" */

/** @param {Feed} feed */
export function setUpDesk(feed) {
  const desk = byId("desk");
  const start = byId("start-round", HTMLButtonElement);
  // The number makes a second press ask for the same round again.
  start.addEventListener("click", () =>
    attempt(desk, () => feed.send("rounds", { round: feed.event.round + 1 })),
  );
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
    const waiting = event.rounds.at(-1)?.filter((board) => !board.result).length ?? 0;
    const present = event.standings.filter((each) => each.attendance === "present").length;
    start.hidden =
      event.status === "over" || (event.round > 0 && event.round >= event.planned_rounds);
    start.disabled = waiting > 0 || present < 2;
    start.textContent = t("Start round {number}", { number: event.round + 1 });
    byId("desk-status").textContent = statusText(event, waiting, present);
    const count = uncontested(event).length;
    byId("let-all-in").hidden = count < 2;
    byId("let-all-in").textContent = t("Let all {count} in", { count });
    updateInPlace(byId("claims"), ...event.claims.map((claim) => claimItem(event, claim)));
  });
  setUpSettings(feed);
}

/** @param {Tournament} event */
function uncontested({ claims }) {
  return claims.filter(
    (one) => !claims.some((other) => other !== one && other.entrant === one.entrant),
  );
}

/**
 * @param {Tournament} event
 * @param {number} waiting
 * @param {number} present
 */
function statusText(event, waiting, present) {
  if (event.status === "over") return t("The tournament is over. You can still correct a result.");
  if (waiting) return t("Results still to come: {count}", { count: waiting });
  if (present < 2) return t("A round needs at least two players who are present.");
  if (event.round) return t("All results are in. Players present: {count}", { count: present });
  const counts = { count: present, rounds: event.planned_rounds };
  const text = t("Players present: {count} · Rounds: {rounds}", counts);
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
    const attributes = { value, "data-key": value, class: granted ? "primary" : "" };
    return el("button", attributes, granted ? t("Let in") : t("Decline"));
  });
  return el("li", {}, el("p", {}, text), el("div", { class: "buttons" }, ...buttons));
}

/** @param {Feed} feed */
function setUpSettings(feed) {
  const { form, open, close } = formDialog("event-settings");
  byId("open-event-settings").addEventListener("click", () => {
    const { event } = feed;
    field(form, "name").value = event.name;
    if (event.system === "swiss") field(form, "rounds").value = `${event.planned_rounds}`;
    field(form, "open").checked = event.open;
    field(form, "on_wood").checked = event.on_wood;
    byId("cancel-round").hidden = event.status !== "playing";
    byId("end-event").hidden = event.status !== "playing";
    byId("resume-event").hidden = !event.ended;
    open();
  });
  onSubmit(form, async ({ name, rounds, ...switches }) => {
    const [isOpen, on_wood] = ["open" in switches, "on_wood" in switches];
    await feed.send("settings", { name, rounds: Number(rounds) || null, open: isOpen, on_wood });
    close();
  });

  /** @type {Record<string, () => Promise<unknown>>} */
  const steps = {
    async cancel() {
      const question = t("Cancel this round? Its games stop, and you can pair it again.");
      const { round } = feed.event;
      if (await confirm(question, t("Cancel the round")))
        await feed.send("cancel-round", { round });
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
