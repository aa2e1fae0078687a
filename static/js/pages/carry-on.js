// Opening a personal link only asks whose it is. Signing in takes a press.
import { api } from "../api.js";
import { byId, enablePage, field } from "../dom.js";
import { attempt, LEAVING, onSubmit } from "../forms.js";
import { remember } from "../preferences.js";
import { me, t } from "../site.js";

/** @import { Me, OwnGames } from "../wire.js" */

const form = byId("carry-on", HTMLFormElement);
/** @type {string | null} */
let known = null; // the code whose owner is shown

/** @param {string} code */
async function showOwner(code) {
  /** @type {Me} */
  const owner = await api("device-link/owner", { code });
  known = code;
  byId("question").textContent = t("Carry on as {name}?", { name: owner.name });
  byId("go").textContent = t("Yes, that is me");
  byId("asking").hidden = true;
  byId("warning").hidden = !me || me.id === owner.id;
}

async function enter() {
  const { id } = await api("device-link/enter", { code: known });
  if (me && me.id !== id) remember("drafts", null); // as at a logout
  /** @type {Pick<OwnGames, "own">} */
  const { own } = await api("my-games").catch(() => ({ own: [] }));
  const playing = own.filter((game) => game.status === "playing");
  const timed = playing.filter((game) => game.clock);
  const urgent = timed.length > 0 ? timed : playing;
  location.replace(urgent.length === 1 ? `/g/${urgent[0].id}` : "/");
  await LEAVING;
}

function readAddress() {
  const code = location.hash.slice(1);
  if (!code) return;
  history.replaceState(null, "", location.pathname); // so that Back does not lead to it
  field(form, "code").value = code;
  attempt(form, () => showOwner(code));
}

onSubmit(form, ({ code }) => (known ? enter() : showOwner(code)));
addEventListener("hashchange", readAddress);
readAddress();
enablePage();
