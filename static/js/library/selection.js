// Ticking games in a list, and moving, copying, exporting or deleting them.
import { api, randomKey, signInFrom } from "../api.js";
import { drawDiagrams } from "../board/diagrams.js";
import { all, byId, draw, field, html, icon } from "../dom.js";
import { formDialog, LEAVING, onSubmit, showWhatApplies } from "../forms.js";
import { toast, toastError, toastOnNextPage } from "../messages.js";
import { t } from "../site.js";
import { changeAll, seeThrough } from "./changes.js";
import { refreshLists } from "./found.js";

/** @import { Collections } from "../wire.js" */

const bar = byId("selection", HTMLFormElement);
/** @type {Set<number>} */
let chosen = new Set();

const boxes = () => /** @type {HTMLInputElement[]} */ (all("#found .record input"));

/**
 * @param {number | null} collection that the page shows
 * @returns {() => void} asks where to put the whole collection
 */
export function setUpSelection(collection) {
  /** @param {string} search */
  async function idsOf(search) {
    const query = new URLSearchParams(search);
    if (collection) query.set("collection", `${collection}`);
    return /** @type {number[]} */ ((await api(`records/ids?${query}`)).ids);
  }

  byId("games").addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.closest(".tick"))) return;
    if (target.id === "tick-page" && !target.checked) chosen.clear();
    for (const { value } of target.id === "tick-page" ? boxes() : [target]) {
      chosen[target.checked ? "add" : "delete"](Number(value));
    }
    byId("undo").hidden = true;
    show();
  });
  onClick("select-all", async () => {
    chosen = new Set(await idsOf(location.search));
  });
  onClick("delete-selected", deleteChosen);
  bar.addEventListener("submit", () => {
    field(bar, "ids").value = [...chosen].join(" ");
  });
  // An address with only what was asked can be read, and sent to someone.
  byId("search").addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of [...formData]) if (!value) formData.delete(name);
  });
  addEventListener("lists", show);

  const transfer = setUpTransfer(collection);
  onClick("open-transfer", () => transfer([...chosen]));
  const query = new URLSearchParams(location.search);
  if (query.has("deleted")) {
    offerUndo(`${query.get("deleted")}`, t("Deleted."));
    history.replaceState(null, "", location.pathname);
  }
  drawDiagrams();
  return () => busy(async () => transfer(await idsOf("")));
}

function show() {
  for (const box of boxes()) box.checked = chosen.has(Number(box.value));
  const whole = /** @type {HTMLInputElement | null} */ (document.getElementById("tick-page"));
  if (whole) whole.checked = boxes().every((box) => box.checked);
  bar.hidden = chosen.size === 0;
  draw(byId("selected"), t("Selected: {count}", { count: chosen.size }));
  byId("select-all").hidden = chosen.size >= Number(byId("found").dataset.total);
}

/**
 * @param {string} id
 * @param {() => Promise<unknown>} work
 */
function onClick(id, work) {
  document.getElementById(id)?.addEventListener("click", () => busy(work));
}

/** @param {() => Promise<unknown>} work */
async function busy(work) {
  if (byId("games").hasAttribute("aria-busy")) return;
  byId("games").setAttribute("aria-busy", "true");
  await work().catch(toastError);
  byId("games").removeAttribute("aria-busy");
  show();
}

async function deleteChosen() {
  const [ids, deletion] = [[...chosen], randomKey()];
  const count = await changeAll("delete", ids, { deletion }, (done) => {
    draw(byId("selected"), t("Left to do: {count}", { count: ids.length - done }));
  });
  chosen.clear();
  await refreshLists();
  if (count < ids.length) toast(t("Games that were played here stay in the library."));
  if (count) offerUndo(deletion, t("Deleted: {count}", { count }));
}

/**
 * @param {string} deletion
 * @param {string} news
 */
function offerUndo(deletion, news) {
  async function undo() {
    await seeThrough("records/restore", deletion, (count) => {
      toast(t("Left to do: {count}", { count }));
    });
    await refreshLists();
    byId("undo").hidden = true;
  }
  const button = html`<button type="button" @click=${() => busy(undo)}>
    ${icon("undo-2")}${t("Bring back")}</button>`;
  draw(byId("undo"), html`<strong>${news}</strong>`, button);
  byId("undo").hidden = false;
}

/** @param {number | null} shown */
function setUpTransfer(shown) {
  const { form, open, close } = formDialog("transfer");
  const how = `${byId("transfer").dataset.how}`;
  const progress = byId("transferred", HTMLProgressElement);
  /** @type {number[]} */
  let ids = [];
  form.addEventListener("change", () => showWhatApplies(form));
  onSubmit(form, async ({ into, called }) => {
    await signInFrom(form);
    const collection = Number(into) || (await api("collections", { name: called })).id;
    const report = (/** @type {number} */ done) => {
      Object.assign(progress, { hidden: false, value: done / ids.length });
    };
    const count = await changeAll(how, ids, { collection }, report);
    progress.hidden = true;
    if (how === "copy") {
      const known = ids.length - count;
      toastOnNextPage(t("Copied: {count} · Already here: {known}", { count, known }));
      location.assign(`/collections/${collection}`);
      await LEAVING;
    }
    chosen.clear();
    await refreshLists();
    close();
    const stayed = t("The others were there already, or were played here.");
    toast(`${t("Moved: {count}", { count })}${count < ids.length ? `. ${stayed}` : ""}`);
  });

  return async (/** @type {number[]} */ wanted) => {
    ids = wanted;
    const { collections } = /** @type {Collections} */ (await api("collections"));
    const options = collections
      .filter(({ id, is_own }) => is_own && id !== shown)
      .map(({ id, name }) => html`<option value=${id}>${name}</option>`);
    draw(byId("into"), html`<option value="new">${t("A new collection")}</option>`, options);
    progress.hidden = true;
    showWhatApplies(form);
    open();
  };
}
