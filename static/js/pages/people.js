import { api, signInFrom } from "../api.js";
import { byId, draw, enablePage, field, pageData, repeat } from "../dom.js";
import { LEAVING, onSubmit } from "../forms.js";
import { speak, toastError } from "../messages.js";
import { personRow } from "../people/person.js";
import { ask, poll } from "../polling.js";
import { me, t } from "../site.js";

/** @import { Company, People, Person } from "../wire.js" */

const REFRESH_MS = 5000;
const TYPING_MS = 200;

/**
 * @param {string} id
 * @param {Person[]} people
 */
function showList(id, people) {
  const row = (/** @type {Person} */ person) => personRow(person, refreshAll);
  draw(
    byId(id),
    repeat(people, (person) => person.id, row),
  );
}

/** @param {Company} company */
function showCompany({ here, friends, blocked }) {
  showList("here", here.people);
  showList("friends", friends);
  showList("blocked", blocked);
  byId("more-here").hidden = !here.more;
  byId("blocked-people").hidden = blocked.length === 0;
}

let asked = 0;
async function refresh() {
  const own = ++asked;
  const company = document.hidden ? null : await ask("people/mine").catch(() => null);
  if (company && own === asked) showCompany(company);
}

const searchForm = byId("search", HTMLFormElement);
const typed = () => field(searchForm, "q").value.trim();

async function search() {
  const text = typed();
  /** @type {People | void} */
  const found = text
    ? await api(`people?${new URLSearchParams({ q: text })}`).catch(toastError)
    : { people: [], more: false };
  if (!found || text !== typed()) return;
  showList("found", found.people);
  byId("more-found").hidden = !found.more;
  byId("results").hidden = !text;
  if (text) speak(t("Names found: {count}", { count: found.people.length }));
}

function refreshAll() {
  refresh();
  search();
}

let typing = 0;
searchForm.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(search, TYPING_MS);
});
searchForm.addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});

if (me) {
  const hiding = field(byId("hiding", HTMLFormElement), "hide");
  hiding.addEventListener("change", () => {
    const hidden = hiding.checked;
    api("me", { hidden }).catch((error) => {
      hiding.checked = !hidden;
      toastError(error);
    });
  });
} else {
  const form = byId("introduce", HTMLFormElement);
  onSubmit(form, async () => {
    await signInFrom(form);
    location.reload();
    await LEAVING;
  });
}

showCompany(pageData("company"));
poll(refresh, REFRESH_MS);
enablePage();
