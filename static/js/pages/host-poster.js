import { api } from "../api.js";
import { byId, draw, enablePage, field, html } from "../dom.js";
import { clearError, onSubmit, showError } from "../forms.js";
import { t } from "../site.js";

const form = byId("wifi", HTMLFormElement);
let asked = 0;

async function showNetwork() {
  const [own, name, password] = [++asked, field(form, "name").value, field(form, "password").value];
  const code = name ? await api("host/wifi", { name, password }) : null;
  if (own !== asked) return;
  clearError(form);
  byId("network").hidden = !code;
  if (!code) return;
  draw(
    byId("network"),
    html`<div><h2>${t("First join the Wi-Fi")}</h2><p><strong>${name}</strong></p>
      ${password ? html`<p>${t("Password")}: <strong>${password}</strong></p>` : null}</div>
      <img src=${code.qr} alt=${t("QR code of the Wi-Fi")} width="150" height="150">`,
  );
  await byId("network")
    .querySelector("img")
    ?.decode()
    .catch(() => {}); // another may have come
}

form.addEventListener("input", () => showNetwork().catch((error) => showError(form, error)));
onSubmit(form, async () => {
  await showNetwork();
  print();
});
enablePage();
