// Finding people and their messages, and the switch for registration.
import { api } from "../api.js";
import { guestTag, personLink } from "../describe.js";
import { byId, draw, field, html, icon, repeat } from "../dom.js";
import { attempt } from "../forms.js";
import { confirm, toastError } from "../messages.js";
import { t } from "../site.js";
import { overview } from "./overview.js";
import { personDialog } from "./person-dialog.js";
import { list } from "./words.js";

/** @import { HostedMessage, HostedPerson } from "../wire.js" */

const TYPING_MS = 200;

const form = byId("search", HTMLFormElement);
const openPerson = personDialog(() => showPeople(page));
let [page, asked, typing] = [1, 0, 0];

/** @param {HostedPerson} person */
function personRow(person) {
  const tag = (/** @type {string} */ text) => html`<span class="tag">${text}</span>`;
  const name = html`<strong>${person.name}</strong>`;
  // A pupil's profile is for their class, and not for a host.
  const who = person.pupil
    ? html`${name} ${tag(t("Pupil"))}`
    : html`<a class="person-link" href="/players/${person.id}">${name}</a>
      ${person.guest ? guestTag() : null}`;
  return html`<li>
    <div>${who} ${person.is_host ? tag(t("Host")) : null}
      ${person.is_banned ? tag(t("Banned")) : null}
      <small>${t("Number {number}", { number: person.id })}</small></div>
    <button type="button" @click=${() => openPerson(person)}>${t("Manage")}</button>
  </li>`;
}

/** @param {HostedMessage} message */
function messageRow({ id, game_id, user_id, name, text, may_see_person, may_see_game }) {
  async function remove() {
    const question = t("Remove this message? “{text}”", { text: text.slice(0, 80) });
    if (!(await confirm(question, t("Remove")))) return;
    await api(`host/messages/${id}/delete`, {}).catch(toastError);
    showPeople(page);
  }
  const game = may_see_game
    ? html`<a href="/g/${game_id}">${t("Open the game")}</a>`
    : t("In a class's game");
  return html`<li>
    <div>${text}<small>${personLink(name, may_see_person ? user_id : null)} · ${game}</small></div>
    <button type="button" class="icon-button" aria-label=${t("Remove")} title=${t("Remove")}
      @click=${remove}>${icon("trash")}</button>
  </li>`;
}

/**
 * @param {number} wanted
 * @returns {Promise<void>}
 */
export async function showPeople(wanted = 1) {
  const [own, show] = [++asked, field(form, "show").value];
  const isChat = show === "messages";
  const query = new URLSearchParams({ q: field(form, "q").value, page: `${wanted}` });
  const path = isChat ? `host/messages?${query}` : `host/people?${query}&show=${show}`;
  const found = await api(path).catch(toastError);
  if (!found || own !== asked) return;
  /** @type {any[]} */
  const items = found.messages ?? found.people;
  if (items.length === 0 && wanted > 1) return showPeople(wanted - 1);
  page = wanted;
  const nothing = isChat
    ? t("No messages. Search by a name, or by words in a message.")
    : t("Nobody to show. Try a part of a name. Accents do not matter.");
  const turn = (/** @type {number} */ to, /** @type {string} */ label) =>
    html`<button type="button" @click=${() => showPeople(to)}>${label}</button>`;
  /** @type {(item: any) => unknown} */
  const row = isChat ? messageRow : personRow;
  draw(
    byId("found"),
    list(
      repeat(items, ({ id }) => `${isChat} ${id}`, row),
      items.length === 0 && nothing,
    ),
    page > 1 || found.more
      ? html`<div class="pager">${page > 1 ? turn(page - 1, t("Newer")) : null}
        ${found.more ? turn(page + 1, t("Older")) : null}</div>`
      : null,
  );
}

export function setUpPeople() {
  form.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(() => showPeople(), TYPING_MS);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    showPeople();
  });
  const registration = byId("registration", HTMLFormElement);
  const isOpen = field(registration, "open");
  overview.draws(() => {
    if (!registration.hasAttribute("aria-busy")) isOpen.checked = overview.now.is_registration_open;
  });
  isOpen.addEventListener("change", async () => {
    await attempt(registration, () => overview.change({ registration: isOpen.checked }));
    overview.redraw();
  });
}
