// Importing files that are chosen or dropped, or text that is pasted, and following the progress.

import { api, Refusal, signInFrom } from "../api.js";
import { byId, draw, field, html, icon, nothing, repeat } from "../dom.js";
import { toastError } from "../messages.js";
import { ask } from "../polling.js";
import { me, t } from "../site.js";
import { refreshLists } from "./found.js";

/** @import { Import } from "../wire.js" */

const SMALL_BYTES = 30_000; // are read while the browser waits
const MOST_APART = 5; // files that get a collection each
const POLL_MS = 1000;

const form = byId("import", HTMLFormElement);
/** @type {Import[]} */
let imports = [];
/** @type {{name: string, messages: string[]}} the file on its way, and what has gone wrong so far */
let sending = { name: "", messages: [] };
let [isBusy, timer] = [false, 0];

const isOpen = (/** @type {Import} */ { state }) => state === "arriving" || state === "running";

export function setUpImporting() {
  const files = byId("files", HTMLInputElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    importAll([new File([field(form, "text").value], "")]);
  });
  files.addEventListener("change", () => {
    importAll([...(files.files ?? [])]);
    files.value = "";
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      /** @type {HTMLDetailsElement} */ (form.parentElement).open = true;
      form.classList.toggle("dropping", type === "dragover");
      if (type === "drop") importAll([...event.dataTransfer.files]);
    });
  }
  addEventListener("beforeunload", (event) => sending.name && event.preventDefault());
  if (me) follow();
}

/**
 * @param {File} file
 * @param {string} name of its collection
 * @param {boolean} background
 * @returns {Promise<Import>}
 */
async function upload(file, name, background) {
  const most = Number(form.dataset.mostMb);
  if (file.size > most * 1e6) throw new Error(t("A file can be at most {most} MB.", { most }));
  const query = new URLSearchParams({ name, background: `${background}` });
  const response = await fetch(`/api/records?${query}`, { method: "POST", body: file }).catch(
    () => null,
  );
  const reply = await response?.json().catch(() => null);
  if (response?.ok && reply) return reply;
  throw new Error(reply?.message ?? t("The import failed. Reload the page and try again."));
}

/** @param {File[]} files */
async function importAll(files) {
  if (isBusy || files.length === 0 || field(form, "name")?.reportValidity() === false) return;
  isBusy = true;
  sending = { name: "", messages: [] };
  const areTogether = files.length > MOST_APART;
  for (const file of files) {
    sending.name = file.name;
    show();
    try {
      await signInFrom(form);
      const name = areTogether ? files[0].name : file.name;
      const made = await upload(file, name, !areTogether && file.size > SMALL_BYTES);
      const isClean = made.state === "done" && !made.problems;
      if (files.length === 1 && isClean && made.added + made.known === 1) {
        await api(`imports/${made.id}/dismiss`, {});
        sending.name = "";
        location.assign(`${made.path}`);
      } else if (areTogether) {
        // Hundreds of files would each leave a report, under the same name.
        sending.messages.push(...made.messages.map((each) => `${file.name}: ${each}`));
        await api(`imports/${made.id}/dismiss`, {});
      }
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      sending.messages.push(file.name ? `${file.name}: ${message}` : message);
    }
  }
  [sending.name, isBusy] = ["", false];
  await follow();
  // On a phone the report lies below the form.
  byId("imports").firstElementChild?.scrollIntoView({ block: "center" });
  await refreshLists().catch(() => {}); // the report says what has gone wrong
}

async function follow() {
  clearTimeout(timer);
  const wereOpen = imports.filter(isOpen).length;
  let isUnanswered = false;
  try {
    imports = (await ask("imports")).imports;
    if (imports.filter(isOpen).length < wereOpen) await refreshLists();
  } catch (error) {
    isUnanswered = !(error instanceof Refusal); // the server may be restarting
  }
  show();
  clearTimeout(timer);
  if (isUnanswered || imports.some(isOpen)) timer = setTimeout(follow, POLL_MS);
}

function show() {
  const { name, messages } = sending;
  const own = html`<div class="card report">
    ${name ? html`<strong>${t("Sending {name}…", { name })}</strong><progress></progress>` : nothing}
    ${problems(messages)}</div>`;
  const isSending = Boolean(name) || messages.length > 0;
  byId("imports").hidden = !isSending && imports.length === 0;
  draw(
    byId("imports"),
    isSending ? own : nothing,
    repeat(imports, ({ id }) => id, report),
  );
}

/** @param {Import} each */
function report(each) {
  const { id, name, state, percent, added, known, collection, messages } = each;
  const act = (/** @type {string} */ how) => () =>
    api(`imports/${id}/${how}`, {}).then(follow, toastError);
  const ending = { cancelled: t("Cancelled"), stopped: t("Stopped") }[/** @type {never} */ (state)];
  const counts = { added, known, problems: each.problems };
  const button = isOpen(each)
    ? html`<button type="button" @click=${act("cancel")}>${t("Cancel")}</button>`
    : html`<button type="button" class="icon-button" aria-label=${t("Close")}
        @click=${act("dismiss")}>${icon("x")}</button>`;
  return html`<div class="card report">
    <header>
      <strong>${collection ? html`<a href="/collections/${collection}">${name}</a>` : name}</strong>
      ${ending ? html`<span class="tag">${ending}</span>` : nothing} ${button}
    </header>
    ${isOpen(each) ? html`<progress max="100" value=${percent} aria-label=${name}></progress>` : nothing}
    <p class="counts" aria-live=${isOpen(each) ? "off" : "polite"}>${t("Imported: {added} · Already here: {known} · Problems: {problems}", counts)}</p>
    ${isOpen(each) ? html`<small class="muted">${t("You may leave this page. The import goes on.")}</small>` : nothing}
    ${problems(messages)}
    ${each.problems > messages.length ? html`<a href="/imports/${id}/problems.txt">${t("All the problems")}</a>` : nothing}
    ${each.problems && added && state === "done" ? html`<small class="muted">${t("A game with a wrong move is kept up to that move.")}</small>` : nothing}
  </div>`;
}

/** @param {string[]} messages */
function problems(messages) {
  if (messages.length === 0) return nothing;
  return html`<ul class="problems" tabindex="0">${messages.map((each) => html`<li>${each}</li>`)}</ul>`;
}
