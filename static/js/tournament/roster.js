// The organiser's list of players: adding names, and changing one player.
import { api } from "../api.js";
import { all, byId, el, field, update } from "../dom.js";
import { attempt, formDialog, onPress, onSubmit } from "../forms.js";
import { t } from "../site.js";
import { hasBeenPaired } from "./own-board.js";

/** @import { Feed } from "./feed.js" */

const TYPING_PAUSE_MS = 300;

/** @param {Feed} feed */
export function setUpRoster(feed) {
  setUpAdding(feed);
  setUpChanging(feed);
}

/** @param {Feed} feed */
function setUpAdding(feed) {
  const form = byId("add-players", HTMLFormElement);
  const box = field(form, "text");
  /** @returns {Promise<string[]>} */
  const read = async () => (await api("tournaments/name-list", { text: box.value })).players;

  /** A pasted list can be read in more than one way, so the organiser sees it before it is added. */
  async function preview() {
    const asked = box.value;
    const names = await read().catch(() => []);
    if (box.value !== asked) return;
    const seen = new Set(feed.event.standings.map(({ name }) => name.toLowerCase()));
    const items = names.map((name) => {
      const isRepeat = seen.has(name.toLowerCase());
      seen.add(name.toLowerCase());
      return el("li", {}, name, isRepeat && el("b", {}, ` · ${t("same name twice")}`));
    });
    const count = el("p", {}, t("Names found: {count}", { count: names.length }));
    update(byId("preview"), names.length > 0 && count, names.length > 0 && el("ul", {}, ...items));
  }

  let timer = 0;
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(preview, TYPING_PAUSE_MS);
  });
  onSubmit(form, async () => {
    const players = await read();
    if (!players.length) throw new Error(t("No name was found. Put one on each line."));
    await feed.send("players", { players });
    form.reset();
    update(byId("preview"));
  });
}

/** @param {Feed} feed */
function setUpChanging(feed) {
  const { form, open, close } = formDialog("player-dialog");
  let entrant = 0;

  /** @param {object} changes */
  async function change(changes) {
    await feed.send("player", { entrant, ...changes });
    close();
    all(`[data-key="player ${entrant}"]`)[0]?.focus();
  }

  onPress(byId("shown"), (value) => {
    const player = feed.event.standings.find(({ id }) => value === `player ${id}`);
    if (!player) return;
    const { name } = player;
    entrant = player.id;
    byId("player-title").textContent = name;
    field(form, "name").value = name;
    field(form, "attendance").value = player.attendance;
    byId("remove-player").hidden = hasBeenPaired(feed.event, name);
    open();
  });
  onSubmit(form, change);
  onPress(form, () => attempt(form, () => change({ remove: true })));
}
