// What only the organiser can do.
import { api } from "../api.js";
import { all, byId, draw, field, html } from "../dom.js";
import { attempt, formDialog, LEAVING, onPress, onSubmit } from "../forms.js";
import { confirm } from "../messages.js";
import { t } from "../site.js";

/** @import { ArenaPlayer } from "../wire.js" */
/** @import { ArenaFeed } from "./feed.js" */

const EXTRA_MINUTES = 5;
const MOST_MINUTES = 240;

/** @param {ArenaFeed} feed */
export function setUpDesk(feed) {
  /** @type {Record<string, () => Promise<unknown>>} */
  const actions = {
    start: () => feed.send("start"),
    extend: () => {
      const minutes = Math.min(feed.arena.minutes + EXTRA_MINUTES, MOST_MINUTES);
      return feed.send("settings", { minutes });
    },
    end: async () => {
      const question = t("End the arena now? Games that are still running will not count.");
      if (await confirm(question, t("End now"))) await feed.send("end");
    },
  };
  onPress(byId("desk-actions"), (name) => attempt(byId("desk"), actions[name]));

  feed.draws(() => {
    const buttons = {
      open: html`<button type="button" value="start" class="primary">
        ${t("Start the arena")}
      </button>`,
      running: html`
        <button type="button" value="extend" ?disabled=${feed.arena.minutes >= MOST_MINUTES}>
          +${t("{minutes} min", { minutes: EXTRA_MINUTES })}
        </button>
        <button type="button" value="end">${t("End now")}</button>`,
      over: null,
    };
    draw(byId("desk-actions"), buttons[feed.arena.status]);
  });
  setUpSettings(feed);
  setUpPlayerDialog(feed);
}

/** @param {ArenaFeed} feed */
function setUpSettings(feed) {
  const { form, open, close } = formDialog("arena-settings");
  byId("open-arena-settings").addEventListener("click", () => {
    const { arena } = feed;
    field(form, "title").value = arena.name;
    field(form, "duration").value = `${arena.minutes}`;
    field(form, "duration").readOnly = arena.status === "over";
    field(form, "open").checked = arena.open;
    open();
  });
  onSubmit(form, async (chosen) => {
    const minutes = Number(chosen.duration);
    await feed.send("settings", { name: chosen.title, minutes, open: "open" in chosen });
    close();
  });
  onPress(form, () =>
    attempt(form, async () => {
      const question = t("Delete this arena and its standings? Players keep their finished games.");
      if (!(await confirm(question, t("Delete")))) return;
      await api(`arenas/${feed.arena.id}/delete`, {});
      location.assign("/arenas");
      await LEAVING;
    }),
  );
}

/** @param {ArenaFeed} feed */
function setUpPlayerDialog(feed) {
  const { form, open, close } = formDialog("arena-player");
  /** @type {ArenaPlayer | undefined} */
  let player;
  let shown = "";
  onPress(byId("standings"), (id) => {
    const { standings, removed, status } = feed.arena;
    player = [...standings, ...removed].find((each) => each.id === Number(id));
    if (!player) return;
    shown = player.attendance === "missed" ? "paused" : player.attendance;
    field(form, "name").value = `${player.name}`;
    field(form, "attendance").value = shown;
    const [choice] = all(".chips", form);
    choice.hidden = status === "over" || shown === "gone";
    open();
  });
  onSubmit(form, async ({ name, attendance }) => {
    // Only a change is sent, since the player may have paused while the dialog was open.
    const isChanged = attendance !== shown && shown !== "gone";
    await feed.send("player", { player: player?.id, name, ...(isChanged && { attendance }) });
    close();
  });
}
