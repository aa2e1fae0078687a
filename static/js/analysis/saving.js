// Saving the work among the visitor's records, and deleting a record.
import { api, signInFrom } from "../api.js";
import { all, byId, field } from "../dom.js";
import { confirm } from "../messages.js";
import { t } from "../site.js";
import { dropDraft } from "./drafts.js";

/** @import { Study } from "./study.js" */

/** @param {Study} study */
export function setUpSaving(study) {
  const dialog = byId("save", HTMLDialogElement);
  const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
  byId("open-save").addEventListener("click", () => dialog.showModal());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { record, origin } = study;
    const tags = { ...record.tags };
    for (const input of /** @type {HTMLInputElement[]} */ (all("[data-tag]", form))) {
      if (input.value.trim()) tags[`${input.dataset.tag}`] = input.value;
      else delete tags[`${input.dataset.tag}`];
    }
    const isCopy = !origin.record || event.submitter?.getAttribute("value") === "copy";
    const path = `analysis/save?replacing=${isCopy ? "" : origin.digest}`;
    try {
      await signInFrom(form);
      const { id } = await api(path, { ...record, tags, result: field(form, "result").value });
      dropDraft(study);
      const mainLine = study.root.onward;
      const ply = study.current.path.filter((step, index) => step === mainLine[index]).length - 1;
      location.replace(`/r/${id}?ply=${ply}`);
    } catch (error) {
      byId("save-error").textContent = /** @type {Error} */ (error).message;
      byId("save-error").hidden = false;
    }
  });

  document.getElementById("delete")?.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!(await confirm(t("Delete this record?"), t("Delete")))) return;
    dropDraft(study);
    byId("delete", HTMLFormElement).submit();
  });
}
