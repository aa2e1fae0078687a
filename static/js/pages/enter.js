// Opening a card's link, or a door's, only shows names. Coming in takes a press on one.
import { api } from "../api.js";
import { forgetLastPerson } from "../classes/device.js";
import { byId, draw, enablePage, html, moveFocus, pageData } from "../dom.js";
import { attempt, LEAVING, onSubmit } from "../forms.js";
import { toastOnNextPage } from "../messages.js";
import { ask, poll } from "../polling.js";
import { me, t } from "../site.js";

/** @import { DoorName, Doorway } from "../wire.js" */

const REFRESH_MS = 4000;

const form = byId("by-code", HTMLFormElement);
/** @type {Doorway | null} */
let doorway = pageData("doorway");
let key = "";

/**
 * @param {string} path
 * @param {object} body
 * @param {number | null} pupil who will be using the device
 */
function changeHands(path, body, pupil) {
  return attempt(byId("choice"), async () => {
    const { name } = await api(path, body);
    if (pupil !== me?.id) forgetLastPerson();
    if (name) toastOnNextPage(t("Hello, {name}!", { name }));
    location.replace(pupil ? "/" : "/enter");
    await LEAVING;
  });
}

/** @param {DoorName} pupil */
function nameButton({ id, name, taken }) {
  const enter = () => changeHands("enter/name", { pupil: id }, id);
  return html`<button type="button" ?disabled=${taken} @click=${enter}><bdi>${name}</bdi></button>`;
}

/** @param {DoorName} pupil */
function cardButton({ id, name }) {
  const enter = () => changeHands("enter", { key }, id);
  return html`<button type="button" class="primary" @click=${enter}>
    ${t("I am {name}", { name })}
  </button>`;
}

function show() {
  byId("choice").hidden = !doorway;
  if (!doorway) return;
  const { class_name, holder, names } = doorway;
  draw(byId("class-name"), class_name);
  draw(byId("question"), holder ? t("Is this your card?") : t("Tap your own name"));
  draw(byId("names"), holder ? cardButton(holder) : names.map(nameButton));
  byId("go").classList.remove("primary");
}

/** @param {string} typed */
async function look(typed) {
  doorway = await api("enter/look", { key: typed });
  key = typed;
  form.reset();
  show();
  scrollTo(0, 0);
  moveFocus(byId("question"));
}

function readAddress() {
  const code = location.hash.slice(1);
  if (!code) return;
  history.replaceState(null, "", location.pathname); // so that Back does not lead to it
  attempt(form, () => look(code));
}

/** The teacher may free a name. */
async function refreshNames() {
  if (!doorway?.names.some(({ taken }) => taken)) return;
  const before = doorway;
  const fresh = await ask("enter/names").catch(() => null);
  if (!fresh || doorway !== before) return;
  doorway = fresh;
  show();
}

onSubmit(form, ({ code }) => look(code));
byId("leave").addEventListener("click", () => changeHands("enter/leave", {}, null));
addEventListener("hashchange", readAddress);
poll(refreshNames, REFRESH_MS);
show();
readAddress();
enablePage();
