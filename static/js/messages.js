// Telling the visitor something, and asking them to confirm.
import { byId } from "./dom.js";
import { remember } from "./preferences.js";

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 3500);
}

/** @param {string} text */
export function toastOnNextPage(text) {
  remember("toast", { text }, "sessionStorage");
}

/** @param {unknown} error */
export function toastError(error) {
  toast(error instanceof Error ? error.message : `${error}`);
}

/**
 * @param {string} question
 * @param {string} yes the label of the button that agrees
 * @returns {Promise<boolean>}
 */
export function confirm(question, yes) {
  const dialog = byId("confirm", HTMLDialogElement);
  byId("confirm-question").textContent = question;
  byId("confirm-yes").textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** For a screen reader alone: what the others can see has happened. @param {string} text */
export function speak(text) {
  byId("spoken").textContent = text;
}
