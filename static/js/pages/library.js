// Importing: files chosen or dropped, or text pasted, with the server's report as it comes.
import { signInFrom } from "../api.js";
import { drawDiagrams } from "../board/diagrams.js";
import { byId, el, enablePage, field } from "../dom.js";
import { t } from "../site.js";

/** @typedef {{added: number, known: number, faults: number, share: number, id: number | null, messages: string[]}} News */

const form = byId("import", HTMLFormElement);
const files = byId("files", HTMLInputElement);
let isBusy = false;

drawDiagrams();

/**
 * @param {Blob} body
 * @returns {AsyncGenerator<News>}
 */
async function* upload(body) {
  const most = Number(form.dataset.mostMb);
  if (body.size > most * 1e6) throw new Error(t("A file can be at most {most} MB.", { most }));
  const headers = {
    "X-CSRFToken": `${form.dataset.token}`,
    "Content-Type": "application/octet-stream",
  };
  const response = await fetch("/records", { method: "POST", headers, body }).catch(() => null);
  if (!response?.ok || !response.body)
    throw new Error(t("The import failed. Reload the page and try again."));
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

/** @param {Blob[]} sources */
async function importAll(sources) {
  if (isBusy || sources.length === 0 || field(form, "name")?.reportValidity() === false) return;
  isBusy = true;
  byId("report").hidden = byId("progress").hidden = false;
  byId("faults").replaceChildren();
  const totals = { added: 0, known: 0, faults: 0 };
  let lastId = null;
  for (const [index, source] of sources.entries()) {
    const before = { ...totals };
    const prefix = source instanceof File && sources.length > 1 ? `${source.name}: ` : "";
    try {
      await signInFrom(form);
      for await (const news of upload(source)) {
        totals.added = before.added + news.added;
        totals.known = before.known + news.known;
        totals.faults = before.faults + news.faults;
        lastId = news.id;
        byId("progress", HTMLProgressElement).value = (index + news.share) / sources.length;
        byId("counts").textContent = t(
          "Imported: {added} · Already here: {known} · Faults: {faults}",
          totals,
        );
        byId("faults").append(...news.messages.map((text) => el("li", {}, prefix + text)));
      }
    } catch (error) {
      totals.faults += 1;
      byId("faults").append(el("li", {}, prefix + /** @type {Error} */ (error).message));
    }
  }
  isBusy = false;
  byId("progress", HTMLProgressElement).value = 1;
  byId("progress").hidden = totals.added + totals.known === 0;
  byId("kept").hidden = !totals.faults || byId("progress").hidden;
  if (totals.added + totals.known === 1 && !totals.faults) location.assign(`/r/${lastId}`);
  else refreshList();
}

async function refreshList() {
  const page = await (await fetch("/records")).text();
  const fresh = new DOMParser().parseFromString(page, "text/html").getElementById("imported");
  if (fresh) byId("imported").replaceWith(fresh);
  drawDiagrams();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  importAll([new Blob([field(form, "text").value])]);
});
files.addEventListener("change", () => {
  importAll([...(files.files ?? [])]);
  files.value = "";
});
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dropping", type === "dragover");
    if (type === "drop") importAll([...event.dataTransfer.files]);
  });
}

enablePage();
