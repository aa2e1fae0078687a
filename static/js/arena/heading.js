// What both of an arena's pages show: its name, its terms, the time left and a lost connection.
import { byId, draw, html } from "../dom.js";
import { toastOnNextPage } from "../messages.js";
import { t } from "../site.js";
import { statusText, termsText, timeText } from "./words.js";

/** @import { ArenaFeed } from "./feed.js" */

const LOW_MS = 60_000;

/** @param {ArenaFeed} feed */
export function setUpHeading(feed) {
  const timer = byId("time-left");
  function drawTime() {
    const { arena, leftMs } = feed;
    const time = arena.status === "over" ? null : html`<b>${timeText(leftMs)}</b>`;
    draw(timer, html`<span>${statusText(arena)}</span> ${time}`);
    timer.classList.toggle("low", arena.status === "running" && leftMs < LOW_MS);
  }
  setInterval(drawTime, 250);

  feed.draws(() => {
    const { arena, status } = feed;
    drawTime();
    byId("arena-name").textContent = arena.name;
    byId("arena-terms").textContent = termsText(arena);
    byId("invitation").hidden = arena.status === "over" || !arena.open;
    byId("offline").hidden = status !== "offline";
    if (status !== "deleted") return;
    toastOnNextPage(t("This arena has been deleted."));
    location.replace("/arenas");
  });
}
