// The address, its QR code, the choice of network, and whether anyone has got through.
import { momentText } from "../describe.js";
import { byId, draw, html } from "../dom.js";
import { attempt } from "../forms.js";
import { t } from "../site.js";
import { overview } from "./overview.js";

/** @import { HostAdapter } from "../wire.js" */

/** @param {HostAdapter} adapter */
function option({ name, address, kind }) {
  const notes = {
    hotspot: t("this computer's hotspot"),
    network: name,
    idle: t("{name}, probably not connected", { name }),
    virtual: t("{name}, probably virtual", { name }),
  };
  return html`<option value=${address}>${address} · ${notes[kind]}</option>`;
}

export function setUpJoining() {
  const select = byId("adapters", HTMLSelectElement);
  const qr = byId("qr", HTMLImageElement);

  overview.draws(() => {
    const { url, adapters, picked, devices, last_device_at } = overview.now.joining;
    qr.hidden = byId("reachable").hidden = !url;
    byId("unreachable").hidden = Boolean(url);
    if (url && byId("address").textContent !== url) {
      byId("address").textContent = url;
      qr.src = `/host/qr.svg?${new URLSearchParams({ of: url })}`;
    }
    draw(
      byId("arrivals"),
      last_device_at
        ? t("Devices that have got through: {devices}. Last heard from: {time}.", {
            devices,
            time: momentText(last_device_at),
          })
        : t("No other device has got through to this address yet. Try it on a phone."),
    );
    byId("arrivals").classList.toggle("good", devices > 0);
    byId("adapter").hidden = adapters.length < 2;
    if (byId("adapter").hasAttribute("aria-busy")) return;
    draw(select, html`<option value="">${t("Choose for me")}</option>`, adapters.map(option));
    if (select.value !== (picked ?? "")) select.value = picked ?? "";
  });

  select.addEventListener("change", async () => {
    await attempt(byId("adapter"), () => overview.change({ address: select.value || null }));
    overview.redraw();
  });
}
