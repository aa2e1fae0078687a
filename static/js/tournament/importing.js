// Starts a tournament from another program's TRF file.
import { api } from "../api.js";
import { byId, field } from "../dom.js";
import { formDialog, LEAVING, onSubmit } from "../forms.js";
import { t } from "../site.js";

const MOST_BYTES = 700_000;

export function setUpImporting() {
  const { form, open } = formDialog("import-event");
  byId("open-import-event").addEventListener("click", open);
  onSubmit(form, async ({ game }) => {
    const [chosen] = field(form, "file").files ?? [];
    if (chosen.size > MOST_BYTES)
      throw new Error(t("A file can be at most {most} MB.", { most: MOST_BYTES / 1e6 }));
    // As bytes, since only the server can tell how its names are encoded.
    const bytes = new Uint8Array(await chosen.arrayBuffer());
    const file = btoa(Array.from(bytes, (each) => String.fromCharCode(each)).join(""));
    const { id } = await api("tournaments/import", { game, file });
    location.assign(`/t/${id}`);
    await LEAVING;
  });
}
