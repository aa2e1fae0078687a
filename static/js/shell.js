// The header that every page has: the badge, language, settings and menu.
import { api } from "./api.js";
import { all, byId, field } from "./dom.js";
import { confirm, toast, toastError } from "./messages.js";
import { setUpInvitations } from "./people/invitations.js";
import { notationFor, prefer, preferences, recall, remember } from "./preferences.js";
import { games, me, t } from "./site.js";
import { guardAgainstSecondTaps, isShielded } from "./taps.js";
import { setUpBadge } from "./waiting.js";

guardAgainstSecondTaps();
setUpBadge();
if (me) setUpInvitations();

/**
 * @param {string} name
 * @param {string | undefined} value
 */
function setCookie(name, value) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `${name}=${value}; path=/; max-age=34560000; samesite=lax`;
}

setCookie("zone", Intl.DateTimeFormat().resolvedOptions().timeZone); // for the dates in files

for (const button of all("[data-language]")) {
  button.addEventListener("click", () => {
    setCookie("language", button.dataset.language);
    location.replace(location.pathname + location.search); // a reload would post a form again
  });
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
  dialog.addEventListener("mousedown", (event) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    const isOutside = x < left || x > right || y < top || y > bottom;
    if (event.target === dialog && isOutside && !isShielded()) dialog.close();
  });
}

const settings = byId("settings", HTMLDialogElement);
const form = /** @type {HTMLFormElement} */ (settings.querySelector("form"));

byId("open-settings").addEventListener("click", () => {
  for (const name of ["theme", "colours", "pieces"]) field(form, name).value = preferences[name];
  for (const name of ["sound", "turnBoard"]) field(form, name).checked = preferences[name];
  for (const { family } of Object.values(games)) {
    field(form, `notation-${family}`).value = notationFor(family);
  }
  settings.showModal();
});

form.addEventListener("change", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  prefer(input.name, input.type === "checkbox" ? input.checked : input.value);
});

// A browser would say this in its own language, which may not be the page's.
addEventListener(
  "invalid",
  ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    input.closest("details")?.setAttribute("open", ""); // or it could not be shown at all
    if (!input.validity.valueMissing) return;
    input.setCustomValidity(t("Please fill this in."));
    for (const type of ["input", "blur"]) {
      input.addEventListener(type, () => input.setCustomValidity(""), { once: true });
    }
  },
  { capture: true },
);

const [menu] = all(".menu");
addEventListener("pointerdown", (event) => {
  const isSecondTap = isShielded() && event.target === document.body;
  if (!menu.contains(/** @type {Node} */ (event.target)) && !isSecondTap)
    menu.removeAttribute("open");
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape") menu.removeAttribute("open");
});

// Unsaved analyses are not for the next person at this device.
const forgetDrafts = () => remember("drafts", null);
document.getElementById("logout")?.addEventListener("submit", forgetDrafts);

for (const button of all("[data-someone-else]")) {
  button.addEventListener("click", async () => {
    const question = t(
      "{name} will be logged out, and a guest cannot log back in. To keep these games, register first.",
      { name: `${me?.name}` },
    );
    if (!(await confirm(question, t("I am someone else")))) return;
    if (!(await api("logout", {}).catch(toastError))) return;
    forgetDrafts();
    location.replace(button.dataset.someoneElse || location.pathname); // an invitation stays open
  });
}

const { text: news } = recall("toast", "sessionStorage");
remember("toast", null, "sessionStorage");
if (news) toast(news);

// A page restored by the Back button would show old games and a dead connection.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
