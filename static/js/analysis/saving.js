// Saving the work among the visitor's records, and deleting a record.

import { api, signInFrom } from "../api.js";
import { all, byId } from "../dom.js";
import { formDialog, LEAVING, onSubmit } from "../forms.js";
import { confirm } from "../messages.js";
import { t } from "../site.js";
import { dropDraft } from "./drafts.js";

/** @import { Study } from "./study.js" */

/** @param {Study} study */
export function setUpSaving(study) {
  const { form, open } = formDialog("save");
  byId("open-save").addEventListener("click", open);
  onSubmit(form, async ({ result }, button) => {
    const { record, origin } = study;
    const tags = { ...record.tags };
    for (const input of /** @type {HTMLInputElement[]} */ (all("[data-tag]", form))) {
      if (input.value.trim()) tags[`${input.dataset.tag}`] = input.value;
      else delete tags[`${input.dataset.tag}`];
    }
    const isCopy = !origin.record || button?.getAttribute("value") === "copy";
    const path = `analysis/save?replacing=${isCopy ? "" : origin.digest}`;
    await signInFrom(form);
    const { id } = await api(path, { ...record, tags, result });
    dropDraft(study);
    const mainLine = study.root.onward;
    const ply = study.current.path.filter((step, index) => step === mainLine[index]).length - 1;
    location.replace(`/r/${id}?ply=${ply}`);
    await LEAVING;
  });

  document.getElementById("delete")?.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!(await confirm(t("Delete this record?"), t("Delete")))) return;
    dropDraft(study);
    byId("delete", HTMLFormElement).submit();
  });
}
