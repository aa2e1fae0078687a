import { api } from "../api.js";
import { copyField } from "../clipboard.js";
import { byId, enablePage } from "../dom.js";
import { attempt } from "../forms.js";
import { confirm, toast } from "../messages.js";
import { t } from "../site.js";

/** @import { DeviceLink } from "../wire.js" */

const link = byId("link", HTMLInputElement);

/** @param {DeviceLink | null} made */
function show(made) {
  byId("made").hidden = byId("revoke").hidden = !made;
  byId("make").hidden = Boolean(made);
  byId("has-link").hidden = true;
  link.value = made?.link ?? "";
  byId("code").textContent = made?.code ?? "";
  if (made) byId("qr", HTMLImageElement).src = made.qr;
}

/**
 * @param {string} id
 * @param {() => Promise<unknown>} work
 */
function onClick(id, work) {
  byId(id).addEventListener("click", () => attempt(byId("devices"), work));
}

/**
 * @param {string} question
 * @param {boolean} everywhere
 */
async function revoke(question, everywhere) {
  if (!(await confirm(question, everywhere ? t("Log out") : t("Revoke the link")))) return;
  await api("device-link/revoke", { everywhere });
  show(null);
  toast(t("Done."));
}

onClick("make", async () => show(await api("device-link", {})));
onClick("copy", () => copyField(link, byId("copy")));
onClick("revoke", () =>
  revoke(t("The link will stop working, and other devices that used one are logged out."), false),
);
onClick("leave-others", () =>
  revoke(t("Only this device will stay logged in, and your link will stop working."), true),
);

enablePage();
