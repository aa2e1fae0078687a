// A person in a list, and what can be done about them.
import { api } from "../api.js";
import { guestTag, personLink } from "../describe.js";
import { html, icon } from "../dom.js";
import { confirm, toastError } from "../messages.js";
import { me, t } from "../site.js";
import { openChallenge } from "./challenge-dialog.js";

/** @import { Person } from "../wire.js" */
/** @typedef {(person: Person) => unknown} Changed */

/**
 * @param {Person} person
 * @param {Person["relation"]} relation
 * @param {Changed} changed
 */
async function relate({ id, name }, relation, changed) {
  const question = t(
    "Block {name}? You will not be able to challenge, be paired with or chat to each other.",
    { name },
  );
  if (relation === "blocked" && !(await confirm(question, t("Block")))) return;
  await api(`people/${id}`, { relation }).then(changed, toastError);
}

/** @param {Person} person */
export function statusLine({ status, watch }) {
  if (status === "away") return null;
  return html`<small class="presence" data-status=${status}>
    ${status === "playing" ? t("Playing") : t("Here now")}
    ${watch ? html`<a href="/g/${watch}">${t("Watch")}</a>` : null}
  </small>`;
}

/**
 * @param {Person} person
 * @param {Changed} changed
 * @param {boolean} isWhole on a profile, where there is room for words and for blocking
 */
export function actions(person, changed, isWhole = false) {
  const set = (/** @type {Person["relation"]} */ to) => () => relate(person, to, changed);
  if (person.id === me?.id) return html`<span class="tag">${t("Me")}</span>`;
  if (person.relation === "blocked") {
    return html`<button type="button" @click=${set("none")}>${t("Unblock")}</button>`;
  }
  const isFriend = person.relation === "friend";
  const label = isFriend ? t("Remove from friends") : t("Add to friends");
  const befriend = html`<button type="button" class=${isWhole ? "" : "icon-button"}
    title=${label} aria-label=${label} ?data-friend=${isFriend}
    @click=${set(isFriend ? "none" : "friend")}>
    ${icon(isFriend ? "users" : "user-plus")}${isWhole ? label : null}
  </button>`;
  const challenge = html`<button type="button" class=${isWhole ? "primary" : ""}
    title=${t("Challenge {name}", { name: person.name })} @click=${() => openChallenge(person)}>${t("Challenge")}</button>`;
  if (!me) return challenge;
  if (!isWhole) return [befriend, challenge];
  const block = html`<button type="button" class="icon-button" title=${t("Block")}
    aria-label=${t("Block")} @click=${set("blocked")}>${icon("ban")}</button>`;
  return [challenge, befriend, block];
}

/**
 * @param {Person} person
 * @param {Changed} changed
 */
export function personRow(person, changed) {
  return html`<li class="person">
    <span class="about-game">
      <span class="who">
        ${personLink(person.name, person.id)}${person.guest && !person.pupil ? guestTag() : null}
      </span>
      ${statusLine(person)}
    </span>
    ${actions(person, changed)}
  </li>`;
}
