// The lists are drawn by the server. After a change they are fetched again.
import { drawDiagrams } from "../board/diagrams.js";
import { t } from "../site.js";

export async function refreshLists() {
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) throw new Error(t("The server cannot be reached. Check your connection."));
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const id of ["collections", "found", "audience"]) {
    const fresh = page.getElementById(id);
    if (fresh) document.getElementById(id)?.replaceWith(fresh);
  }
  drawDiagrams();
  dispatchEvent(new Event("lists"));
}
