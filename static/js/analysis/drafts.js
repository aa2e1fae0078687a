// Unsaved work stays in this browser, under the game, record or position that it began from.
import { api } from "../api.js";
import { byId } from "../dom.js";
import { confirm, toastError } from "../messages.js";
import { recall, remember } from "../preferences.js";
import { t } from "../site.js";

/** @import { Study } from "./study.js" */

const MOST_DRAFTS = 20;

/**
 * Bring back what was left unsaved here, and from now on keep every change.
 * @param {Study} study
 */
export async function setUpDraft(study) {
  const { origin, source } = study;
  const key = keyOf(study);
  const untouched = JSON.stringify(study.record);
  const draft = recall("drafts")[key];
  let kept = untouched;
  try {
    if (draft) await restore(study, draft);
    kept = JSON.stringify(study.record);
  } catch (error) {
    toastError(error); // the draft stays as it is until something is changed
  }
  const isReload = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  ).some(({ type }) => type !== "navigate");
  if (origin.ply !== null && !(draft && isReload)) {
    const moves = source.plies.slice(0, origin.ply).map(({ move }) => move);
    study.current = follow(study, moves);
  }

  study.draws((change) => {
    if (change === "look") return;
    const { record, current } = study;
    const text = JSON.stringify(record);
    const at = current.path.slice(1).map(({ move }) => move);
    byId("unsaved").hidden = text === untouched;
    // Merely looking must not overwrite what another tab has written since.
    const stored = JSON.stringify(recall("drafts")[key]?.record);
    if (text === kept && text !== stored) return;
    kept = text;
    store(key, text === untouched ? null : { record, at, digest: origin.digest });
  });

  byId("discard").addEventListener("click", async () => {
    if (!(await confirm(t("Discard the unsaved moves and comments?"), t("Discard")))) return;
    study.replaceTree(source);
    study.redraw();
  });
}

/**
 * @param {Study} study
 * @param {{record: object, at: string[], digest: string}} draft
 */
async function restore(study, { record, at, digest }) {
  const shown = await api("analysis/tree", record);
  if (digest === study.origin.digest) {
    study.replaceTree(shown);
  } else {
    // The game has gone on, or the record was saved elsewhere. Keep both.
    study.root.grow(shown.plies, true);
    study.root.comment = shown.comment || study.root.comment;
  }
  study.current = follow(study, at);
}

/**
 * @param {Study} study
 * @param {string[]} moves
 */
function follow({ root }, moves) {
  let step = root;
  for (const move of moves) {
    const next = step.after(move);
    if (!next) break;
    step = next;
  }
  return step;
}

/** @param {Study} study */
function keyOf({ origin, source }) {
  if (origin.record) return `record ${origin.record}`;
  return origin.id ? `game ${origin.id}` : source.start.fen;
}

/**
 * @param {string} key
 * @param {object | null} draft
 */
function store(key, draft) {
  const others = Object.entries(recall("drafts")).filter(([each]) => each !== key);
  const newest = draft ? [...others, [key, draft]] : others;
  remember("drafts", Object.fromEntries(newest.slice(-MOST_DRAFTS)));
}

/** @param {Study} study */
export function dropDraft(study) {
  store(keyOf(study), null);
}
