// Downloading a backup, and restoring one from a file or from the server's own.

import { api } from "../api.js";
import { momentText } from "../describe.js";
import { byId, draw, html, icon, repeat } from "../dom.js";
import { attempt, LEAVING, onPress } from "../forms.js";
import { confirm, toastOnNextPage } from "../messages.js";
import { me, t } from "../site.js";
import { connect } from "../socket.js";
import { overview } from "./overview.js";
import { list, sizeText } from "./words.js";

/** @import { BackupContents, ShelvedBackup } from "../wire.js" */

const card = byId("keeping");

/**
 * Say what is going on until it is over.
 * @template T
 * @param {string} text
 * @param {Promise<T>} work
 */
function saying(text, work) {
  Object.assign(byId("working"), { textContent: text, hidden: false });
  byId("working").scrollIntoView({ block: "nearest" });
  return work.finally(() => Object.assign(byId("working"), { hidden: true }));
}

async function download() {
  const { name } = await saying(t("Making a backup…"), api("host/backups", {}));
  Object.assign(document.createElement("a"), {
    href: `/host/backups/${name}`,
    download: "",
  }).click();
  await overview.refresh();
}

/**
 * @param {File} body
 * @returns {Promise<BackupContents>}
 */
async function upload(body) {
  const tooLarge = t("That file is too large to upload. Use the command “kyquan restore”.");
  if (body.size > Number(card.dataset.mostBytes)) throw new Error(tooLarge);
  const headers = {
    "X-CSRFToken": `${card.dataset.token}`,
    Accept: "application/json",
    "Content-Type": "application/octet-stream",
  };
  const response = await fetch("/host/backups", { method: "POST", headers, body }).catch(
    () => null,
  );
  const reply = await response?.json().catch(() => null);
  if (response?.ok && reply) return reply;
  const unreachable = t("The server cannot be reached. Check your connection.");
  throw new Error(reply?.message ?? (response?.status === 413 ? tooLarge : unreachable)); // a proxy's
}

/** @param {Promise<BackupContents>} checking */
async function restore(checking) {
  const { name, last_used_at, ...counts } = await saying(t("Checking the backup…"), checking);
  const question = t(
    "Go back to {time}? People: {people} (now {people_now}). Games: {games} (now {games_now}). Every open page reloads. The site as it is now is kept as a backup.",
    { ...counts, time: last_used_at ? momentText(last_used_at) : name },
  );
  if (!(await confirm(question, t("Restore")))) return overview.refresh();
  overview.isPaused = true;
  if (me) connect().disconnect(); // or the server would make this page reload before the answer
  try {
    await saying(t("Restoring. Keep this page open…"), api(`host/backups/${name}/restore`, {}));
  } catch (error) {
    overview.isPaused = false;
    if (me) connect().connect();
    throw error;
  }
  toastOnNextPage(t("The backup has been restored."));
  location.reload();
  await LEAVING;
}

/** @param {ShelvedBackup} backup */
function row({ name, kind, made_at, size }) {
  const kinds = {
    daily: t("Daily"),
    manual: t("Made on request"),
    upgrade: t("Before an upgrade"),
    replaced: t("Before a restore"),
    uploaded: t("Uploaded"),
  };
  const goBack = () => attempt(card, () => restore(api(`host/backups/${name}`)));
  return html`<li>
    <div>${momentText(made_at)}<small>${kinds[kind]} · ${sizeText(size)}</small></div>
    <a class="button icon-button" href="/host/backups/${name}" download title=${t("Download")}
      aria-label=${t("Download")}>${icon("download")}</a>
    ${"canRestore" in card.dataset ? html`<button type="button" @click=${goBack}>${t("Restore")}</button>` : null}
  </li>`;
}

export function setUpBackups() {
  overview.draws(() => {
    const { backups } = overview.now;
    const none = t("There is no backup yet. Make the first with the button above.");
    draw(
      byId("shelf"),
      list(
        repeat(backups, ({ name }) => name, row),
        backups.length === 0 && none,
      ),
    );
  });
  onPress(card, (what) =>
    what === "upload" ? byId("backup-file").click() : attempt(card, download),
  );
  document.getElementById("backup-file")?.addEventListener("change", (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const [file] = input.files ?? [];
    input.value = ""; // so that the same file can be chosen again
    if (file) attempt(card, () => restore(upload(file)));
  });
}
