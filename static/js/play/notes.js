// A player's private notes on a slow game. They save themselves, and follow to other devices.
import { api } from "../api.js";
import { byId } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { me, t } from "../site.js";

/** @import { Table } from "./table.js" */

const [SAVE_AFTER_MS, RETRY_MS] = [600, 5000];

/** @param {Table} table */
export function setUpNotes({ state, ownSide }) {
  if (!state.days || !ownSide) return;
  const box = byId("notes", HTMLTextAreaElement);
  const path = `games/${state.id}/notes`;
  // What the server has not got yet outlives the page: the next game is only a tap away.
  const draftKey = `notes ${me?.id} ${state.id}`;
  let [timer, edits, savedEdits] = [0, 0, 0];
  let isSaving = false;
  let stored = "";

  function edited() {
    edits += 1;
    remember(draftKey, { text: box.value, over: stored });
    byId("notes-state").textContent = "";
    saveIn(SAVE_AFTER_MS);
  }

  /** @param {number} ms */
  function saveIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(save, ms);
  }

  async function save() {
    if (isSaving || edits === savedEdits) return;
    const sending = edits;
    isSaving = true;
    const reply = await api(path, { text: box.value }).catch(() => null);
    isSaving = false;
    if (reply) [savedEdits, stored] = [sending, reply.text];
    const isSaved = edits === savedEdits;
    byId("notes-state").textContent = isSaved ? t("Saved") : t("Not saved yet");
    if (isSaved) remember(draftKey, null);
    else saveIn(reply ? SAVE_AFTER_MS : RETRY_MS);
  }

  async function load() {
    const before = savedEdits;
    const reply = await api(path).catch(() => null);
    if (!reply) return void (box.disabled && setTimeout(load, RETRY_MS));
    if (edits !== before) return;
    stored = reply.text;
    // The server trims a note, which would move the caret of someone who is writing.
    if (stored !== box.value.trim()) box.value = stored;
    if (box.disabled) restoreDraft();
    box.disabled = false;
  }

  /** If another device has written since, both texts are kept. */
  function restoreDraft() {
    const { text, over } = recall(draftKey);
    if (text === undefined) return;
    // It may go on from a save of its own whose reply was lost.
    if (stored === over || (stored && text.trim().startsWith(stored))) box.value = text;
    else if (!stored.includes(text.trim())) {
      box.value = `${stored}\n\n${text}`.slice(0, box.maxLength);
    }
    edited();
  }

  box.closest("section")?.removeAttribute("hidden");
  box.addEventListener("input", edited);
  box.addEventListener("blur", save);
  document.addEventListener("visibilitychange", () => (document.hidden ? save() : load()));
  load();
}
