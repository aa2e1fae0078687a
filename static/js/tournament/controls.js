// What the tournament pages' buttons and forms have in common.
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

/**
 * @param {HTMLElement} parent
 * @param {(value: string) => unknown} act called with the value of a pressed button
 */
export function onPress(parent, act) {
  parent.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (button?.value) act(button.value);
  });
}

/**
 * Do something for a part of the page, one press at a time, and show a refusal in its `.error`.
 * @param {HTMLElement} part
 * @param {() => Promise<unknown>} work
 */
export async function attempt(part, work) {
  if (part.hasAttribute("aria-busy")) return;
  clearError(part);
  part.setAttribute("aria-busy", "true");
  try {
    await work();
  } catch (error) {
    const [problem] = all(".error", part);
    problem.textContent = /** @type {Error} */ (error).message;
    problem.hidden = false;
    problem.scrollIntoView({ block: "nearest" });
  } finally {
    part.removeAttribute("aria-busy");
  }
}

/** @param {HTMLElement} part */
export function clearError(part) {
  all(".error", part)[0].hidden = true;
}

/**
 * @param {HTMLFormElement} form
 * @param {(fields: Record<string, string>) => Promise<unknown>} work
 */
export function onSubmit(form, work) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    attempt(form, () => work(fields));
  });
}

/** @param {string} id of a dialog that holds one form */
export function formDialog(id) {
  const dialog = byId(id, HTMLDialogElement);
  const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
  const open = () => {
    clearError(form);
    dialog.showModal();
  };
  return { form, open, close: () => dialog.close() };
}

/** @param {Feed} feed */
export function showConnection(feed) {
  feed.draws(() => {
    byId("offline").hidden = feed.status !== "offline";
    if (feed.status === "deleted") location.replace("/tournaments");
  });
}
