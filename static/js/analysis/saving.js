// Saving the work among the visitor's records, and deleting a record.

import { api, signInFrom } from "../api.js";
import { byId } from "../dom.js";
import { formDialog, LEAVING, onSubmit } from "../forms.js";
import { confirm, toastOnNextPage } from "../messages.js";
import { t } from "../site.js";
import { setUpTags } from "./tags.js";

/** @import { Study } from "./study.js" */

/**
 * @param {Study} study
 * @param {() => void} dropDraft
 */
export function setUpSaving(study, dropDraft) {
  const { form, open } = formDialog("save");
  byId("open-save").addEventListener("click", open);
  document.getElementById("edit-tags")?.addEventListener("click", () => {
    byId("more-tags", HTMLDetailsElement).open = true;
    open();
  });
  const editedTags = setUpTags(form, study.source.tags);
  onSubmit(form, async ({ result }, button) => {
    const { record, origin } = study;
    const tags = editedTags();
    const isCopy = button?.getAttribute("value") === "copy";
    if (isCopy && tags.Event === record.tags.Event) {
      tags.Event = t("{title} (copy)", { title: tags.Event ?? "" }).trim();
    }
    const over = origin.record ? `record=${origin.record}&revision=${origin.digest}` : "";
    await signInFrom(form);
    const { id } = await api(`analysis/save?copy=${isCopy}&${over}`, { ...record, tags, result });
    dropDraft();
    if (isCopy) toastOnNextPage(t("Saved as a copy. This is the copy."));
    else if (!origin.record || origin.is_shared || id === origin.record) {
      toastOnNextPage(t("Saved to your records."));
    } else toastOnNextPage(t("The record had changed elsewhere, so this is saved beside it."));
    const mainLine = study.root.onward;
    const ply = study.current.path.filter((step, index) => step === mainLine[index]).length - 1;
    location.replace(`/r/${id}?ply=${ply}`);
    await LEAVING;
  });

  document.getElementById("delete")?.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!(await confirm(t("Delete this record?"), t("Delete")))) return;
    dropDraft();
    byId("delete", HTMLFormElement).submit();
  });
}
