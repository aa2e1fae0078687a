import { api } from "../api.js";
import { byId, enablePage } from "../dom.js";
import { onPress } from "../forms.js";
import { seeThrough } from "../library/changes.js";
import { confirm, toast, toastError, toastOnNextPage } from "../messages.js";
import { t } from "../site.js";

/** @param {string} deletion */
async function restore(deletion) {
  await seeThrough("records/restore", deletion, (count) => {
    toast(t("Left to do: {count}", { count }));
  });
  toastOnNextPage(t("They are back in your library."));
  location.assign("/records");
}

async function forget() {
  if (!(await confirm(t("Delete them for good? This cannot be undone."), t("Delete")))) return;
  await api("records/forget-deleted", {});
  location.reload();
}

if (document.getElementById("deletions")) {
  onPress(byId("deletions"), (deletion) => restore(deletion).catch(toastError));
  byId("forget").addEventListener("click", () => forget().catch(toastError));
}
enablePage();
