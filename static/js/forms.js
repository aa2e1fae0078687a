// Forms and their buttons: one press at a time, refusals in place, and parts that come and go.
import { all, byId, field } from "./dom.js";

/** Work that ends on another page awaits this, so that its form stays busy until then. */
export const LEAVING = new Promise(() => {});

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
    showError(part, error);
  } finally {
    part.removeAttribute("aria-busy");
  }
}

/**
 * @param {HTMLElement} part which holds the `problem` macro
 * @param {unknown} error
 */
export function showError(part, error) {
  const [problem] = all(".error", part);
  problem.textContent = /** @type {Error} */ (error).message;
  problem.hidden = false;
  problem.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} part */
export function clearError(part) {
  all(".error", part)[0].hidden = true;
}

/**
 * @param {HTMLFormElement} form
 * @param {(fields: Record<string, string>, button: HTMLElement | null) => Promise<unknown>} work
 */
export function onSubmit(form, work) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    attempt(form, () => work(fields, event.submitter));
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

/**
 * Show a part only while all the conditions in its `data-when` hold, such as
 * "mode=friend|quick clock!=none". A hidden part is disabled, and so left out of the form's data.
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} facts what a condition can name, besides the form's fields
 */
export function showWhatApplies(form, facts = {}) {
  /** @param {string} condition */
  function holds(condition) {
    const [name, sign, values] = condition.split(/(!?=)/);
    return values.split("|").includes(facts[name] ?? field(form, name).value) === (sign === "=");
  }
  for (const part of all("[data-when]", form)) {
    part.hidden = !`${part.dataset.when}`.split(" ").every(holds);
    part.toggleAttribute("disabled", part.hidden);
  }
}

/**
 * What was chosen in the `clock_chooser` macro, in seconds.
 * @param {Record<string, string>} fields
 */
export function chosenClock({ clock, minutes, increment }) {
  if (clock === "none") return null;
  const [each, added] = clock === "custom" ? [minutes, increment] : clock.split("+");
  return { initial: 60 * Number(each), increment: Number(added) };
}
