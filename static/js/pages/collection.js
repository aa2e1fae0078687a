import { api, randomKey } from "../api.js";
import { copyField } from "../clipboard.js";
import { all, byId, draw, enablePage, field, icon, pageData } from "../dom.js";
import { formDialog, LEAVING, onSubmit, showError } from "../forms.js";
import { seeThrough } from "../library/changes.js";
import { refreshLists } from "../library/found.js";
import { setUpSelection } from "../library/selection.js";
import { confirm, toast, toastError } from "../messages.js";
import { t } from "../site.js";

/** @import { Sharing } from "../wire.js" */

/** @type {{id: number, name: string, sharing: Sharing | null}} */
const { id, name, sharing } = pageData("collection");
const copyAll = setUpSelection(id);

document.getElementById("copy-all")?.addEventListener("click", copyAll);
if (sharing) {
  setUpSharing(sharing);
  setUpChapters();
  setUpRenaming();
  byId("delete-collection").addEventListener("click", () => deleteAll().catch(toastError));
}
enablePage();

/** @param {Sharing} saved */
function setUpSharing(saved) {
  const { form, open } = formDialog("share");
  const classes = /** @type {HTMLInputElement[]} */ (all('[name="class"]', form));
  const [link, site] = [field(form, "link"), form.querySelector('[name="site"]')];
  let turn = Promise.resolve();

  function show() {
    link.checked = Boolean(saved.link);
    if (site instanceof HTMLInputElement) site.checked = saved.site;
    for (const box of classes) box.checked = saved.classes.includes(box.value);
    byId("link-part").hidden = !saved.link;
    byId("address", HTMLInputElement).value = saved.link ?? "";
    draw(byId("copy-link"), icon("copy"), t("Copy"));
    if (!saved.link) return;
    byId("link-qr", HTMLImageElement).src = `/collections/${id}/qr.svg?${randomKey()}`;
  }

  /** @param {Pick<HTMLInputElement, "name" | "value" | "checked">} box */
  async function save({ name, value, checked }) {
    const others = saved.classes.filter((each) => each !== value);
    const change =
      name === "class" ? { classes: checked ? [...others, value] : others } : { [name]: checked };
    try {
      Object.assign(saved, await api(`collections/${id}/share`, change));
      await refreshLists();
    } catch (error) {
      showError(form, error);
    }
    show();
  }

  form.addEventListener("change", ({ target }) => {
    const { name, value, checked } = /** @type {HTMLInputElement} */ (target);
    turn = turn.then(() => save({ name, value, checked })); // in order, however quick the taps
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  byId("copy-link").addEventListener("click", () => {
    copyField(byId("address", HTMLInputElement), byId("copy-link"));
  });
  document.getElementById("open-share")?.addEventListener("click", () => {
    show();
    open();
  });
}

function setUpChapters() {
  const { form, open, close } = formDialog("chapter");
  /** @type {DOMStringMap} */
  let shown = {};
  byId("games").addEventListener("click", ({ target }) => {
    const button = /** @type {HTMLElement} */ (target).closest("button");
    if (!button?.dataset.chapter) return;
    shown = button.dataset;
    for (const part of ["title", "number"]) field(form, part).value = `${shown[part]}`;
    open();
  });
  onSubmit(form, async ({ title, number }) => {
    const moved = number === shown.number ? null : Number(number);
    await api(`records/${shown.chapter}`, { title, number: moved });
    await refreshLists();
    close();
  });
}

function setUpRenaming() {
  const { form, open } = formDialog("rename");
  byId("open-rename").addEventListener("click", open);
  onSubmit(form, async ({ called }) => {
    await api(`collections/${id}`, { name: called });
    location.reload();
    await LEAVING;
  });
}

async function deleteAll() {
  if (!(await confirm(t("Delete “{name}” and its games?", { name }), t("Delete")))) return;
  const deletion = randomKey();
  await seeThrough(`collections/${id}/delete`, deletion, (count) => {
    toast(t("Left to do: {count}", { count }));
  });
  location.replace(all(".record").length > 0 ? `/records?deleted=${deletion}` : "/records");
}
