// What every page of a tournament does when its feed fails.
import { byId } from "../dom.js";
import { toastOnNextPage } from "../messages.js";
import { t } from "../site.js";

/** @import { Feed } from "./feed.js" */

/** @param {Feed} feed */
export function showConnection(feed) {
  feed.draws(() => {
    byId("offline").hidden = feed.status !== "offline";
    if (feed.status !== "deleted") return;
    toastOnNextPage(t("This tournament has been deleted."));
    location.replace("/tournaments");
  });
}
