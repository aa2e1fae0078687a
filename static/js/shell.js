// The header that every page has: language, settings and menu.
import { all, byId, field } from "./dom.js";
import { confirm } from "./messages.js";
import { notationFor, prefer, preferences, remember } from "./preferences.js";
import { games, me, t } from "./site.js";

for (const button of all("[data-language]")) {
  button.addEventListener("click", () => {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
    document.cookie = `language=${button.dataset.language}; path=/; max-age=34560000; samesite=lax`;
    location.replace(location.pathname + location.search); // a reload would post a form again
  });
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
  dialog.addEventListener("mousedown", (event) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    const isOutside = x < left || x > right || y < top || y > bottom;
    if (event.target === dialog && isOutside) dialog.close();
  });
}

const settings = byId("settings", HTMLDialogElement);
const form = /** @type {HTMLFormElement} */ (settings.querySelector("form"));

byId("open-settings").addEventListener("click", () => {
  for (const name of ["theme", "colours", "pieces"]) field(form, name).value = preferences[name];
  for (const name of ["sound", "turnBoard"]) field(form, name).checked = preferences[name];
  for (const game of Object.keys(games)) field(form, `notation-${game}`).value = notationFor(game);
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
  if (!menu.contains(/** @type {Node} */ (event.target))) menu.removeAttribute("open");
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape") menu.removeAttribute("open");
});

document.getElementById("logout")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const question = t("A guest cannot log back in. Register first if you want to keep your games.");
  if (me?.is_guest && !(await confirm(question, t("Log out")))) return;
  remember("drafts", {}); // unsaved analyses are not for the next person at this computer
  byId("logout", HTMLFormElement).submit();
});

// A page restored by the Back button would show old games and a dead connection.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
