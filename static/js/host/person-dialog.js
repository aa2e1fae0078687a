// What a host can do to one person.
import { api } from "../api.js";
import { byId, draw, field, html, icon } from "../dom.js";
import { attempt, clearError, onSubmit } from "../forms.js";
import { confirm, toast } from "../messages.js";
import { me, t } from "../site.js";

/** @import { HostedPerson } from "../wire.js" */

/** @typedef {{symbol: string, label: string, question: string, path: string, on?: boolean}} Measure */

/**
 * @param {HostedPerson} person
 * @returns {Measure[]}
 */
function measuresFor({ id, name, has_password, is_host, is_banned }) {
  const hosting = {
    symbol: "key-round",
    label: is_host ? t("No longer a host") : t("Make a host"),
    question: is_host
      ? t("Take the host's page away from {name}?", { name })
      : t("Make {name} a host? They can then do everything on this page.", { name }),
    path: "host",
    on: !is_host,
  };
  const ban = {
    symbol: "ban",
    label: is_banned ? t("Lift the ban") : t("Ban"),
    question: is_banned
      ? t("Let {name} back in?", { name })
      : t("Ban {name}? They are logged out everywhere, but can still come as a new guest.", {
          name,
        }),
    path: "ban",
    on: !is_banned,
  };
  const deletion = {
    symbol: "trash",
    label: t("Delete"),
    question: t(
      "Delete {name}, with their ratings, messages and records? Their opponents keep their games. This cannot be undone.",
      { name },
    ),
    path: "delete",
  };
  if (has_password) {
    deletion.question += ` ${t("A class with no other teacher will be deleted too, with its pupils.")}`;
  }
  return [
    ...(has_password && !is_banned ? [hosting] : []),
    ...(id === me?.id ? [] : [ban, deletion]),
  ];
}

/** @param {() => unknown} onChange */
export function personDialog(onChange) {
  const dialog = byId("person", HTMLDialogElement);
  const [rename, reset] = ["rename", "reset"].map((id) => byId(id, HTMLFormElement));
  /** @type {HostedPerson} */
  let person;

  /**
   * @param {string} path
   * @param {object} body
   */
  async function send(path, body) {
    await api(`host/people/${person.id}/${path}`, body);
    dialog.close();
    if (person.id === me?.id) location.reload();
    else onChange();
  }

  /** @param {Measure} measure */
  function button({ symbol, label, question, path, on }) {
    const take = async () => (await confirm(question, label)) && send(path, { on });
    return html`<button type="button"
      @click=${() => attempt(byId("measures"), take)}>${icon(symbol)}${label}</button>`;
  }

  onSubmit(rename, async ({ name }) => {
    await send("name", { name });
    if (person.has_password) toast(t("From now on they log in as {name}.", { name }));
  });
  onSubmit(reset, async ({ password }) => {
    await send("password", { password });
    toast(t("{name} has a new password, and is logged out everywhere.", { name: person.name }));
  });

  return (/** @type {HostedPerson} */ chosen) => {
    person = chosen;
    byId("person-title").textContent = field(rename, "name").value = person.name;
    reset.reset();
    reset.hidden = !person.has_password;
    for (const part of [rename, reset, byId("measures")]) clearError(part);
    draw(byId("measure-buttons"), measuresFor(person).map(button));
    dialog.showModal();
  };
}
