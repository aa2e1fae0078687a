// Showing a tournament's news without disturbing the visitor.
import { all, byId, update } from "../dom.js";

/** @import { Child } from "../dom.js" */
/** @import { Feed } from "./feed.js" */

/**
 * As `update`, but news that redraws a list does not take the keyboard's place in it.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function updateInPlace(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  update(parent, ...children);
  if (!key || focused?.isConnected) return;
  const successor = all("[data-key]", parent).find((each) => each.dataset.key === key);
  successor?.focus({ preventScroll: true });
}

/** @param {Feed} feed */
export function showConnection(feed) {
  feed.draws(() => {
    byId("offline").hidden = feed.status !== "offline";
    if (feed.status === "deleted") location.replace("/tournaments");
  });
}
