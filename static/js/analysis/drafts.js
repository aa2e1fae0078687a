// Unsaved work stays in this browser, under the game, record or position that it began from.
// Each tab keeps a draft of its own, and a tab that opens takes in all that it finds.
import { api, randomKey } from "../api.js";
import { byId } from "../dom.js";
import { confirm, toast, toastError } from "../messages.js";
import { recall, remember } from "../preferences.js";
import { me, t } from "../site.js";
import { treeOf } from "./study.js";

/** @import { Study } from "./study.js" */

/** @typedef {{record: object, at: string[], digest: string, owner?: number}} Draft */

// A guest's drafts have none, so that they outlast logging in.
const owner = me && (me.class_id || !me.is_guest) ? me.id : undefined;

/**
 * Bring back what was left unsaved here, and from now on keep every change.
 * @param {Study} study
 * @returns {Promise<() => void>} drops the draft for good, once the work is saved
 */
export async function setUpDraft(study) {
  const { origin, source } = study;
  const untouched = JSON.stringify(study.record);
  const found = draftsOf(keyOf(study));
  const own = `${keyOf(study)}#${randomKey()}`;
  /** @type {string[]} */
  let takenIn = [];
  try {
    await restore(study, Object.values(found));
    takenIn = Object.keys(found);
    remember("draft", { own }, "sessionStorage");
  } catch (error) {
    toastError(error); // the drafts stay as they are, for the next time
  }
  const isReload = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  ).some(({ type }) => type !== "navigate");
  if (origin.ply !== null && !(takenIn.length && isReload)) {
    const moves = source.plies.slice(0, origin.ply).map(({ move }) => move);
    study.current = follow(study, moves);
  }

  let [isDropped, isKept] = [false, true];
  function keep() {
    const { record, current } = study;
    const isChanged = !isDropped && JSON.stringify(record) !== untouched;
    byId("unsaved").hidden = !isChanged;
    const drafts = recall("drafts");
    for (const key of [own, ...takenIn]) delete drafts[key];
    const at = current.path.slice(1).map(({ move }) => move);
    if (isChanged) drafts[own] = { record, at, digest: origin.digest, owner };
    const wasKept = isKept;
    isKept = remember("drafts", drafts) || !isChanged;
    if (isKept) takenIn = [];
    else if (wasKept) toast(t("This browser has no room for your changes. Save them."));
  }
  study.draws((change) => change !== "look" && keep());
  addEventListener("storage", ({ key, newValue }) => {
    // Another tab has taken this draft in, and may yet discard it. Logging out leaves no value.
    const isTaken = key === "drafts" && newValue && !(own in recall("drafts"));
    if (isTaken && !byId("unsaved").hidden) keep();
  });
  addEventListener("beforeunload", (event) => isKept || event.preventDefault());

  byId("discard").addEventListener("click", async () => {
    if (!(await confirm(t("Discard the unsaved moves and comments?"), t("Discard")))) return;
    study.replaceTree(source);
    study.redraw();
  });
  return () => {
    isDropped = true;
    keep();
  };
}

/**
 * The one from before this tab was reloaded comes first.
 * @param {string} start
 * @returns {Record<string, Draft>}
 */
function draftsOf(start) {
  const { own } = recall("draft", "sessionStorage");
  const found = Object.entries(recall("drafts")).filter(
    ([key, draft]) => key.split("#")[0] === start && [undefined, owner].includes(draft.owner),
  );
  return Object.fromEntries(found.sort(([a], [b]) => Number(b === own) - Number(a === own)));
}

/**
 * @param {Study} study
 * @param {Draft[]} drafts
 */
async function restore(study, drafts) {
  const trees = await Promise.all(drafts.map(({ record }) => api("analysis/tree", record)));
  const saved = treeOf(study.source);
  trees.forEach((shown, index) => {
    // If the game has gone on, or the record was saved elsewhere, both are kept.
    const isCurrent = drafts[index].digest === study.origin.digest;
    if (index === 0 && isCurrent) study.replaceTree(shown);
    else study.root.merge(treeOf(shown), isCurrent ? saved : undefined);
  });
  study.current = follow(study, drafts[0]?.at ?? []);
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
