// Joining, and then telling a player where they stand and letting them pause.
import { signInAsGuest } from "../api.js";
import { byId, draw, html, icon, moveFocus } from "../dom.js";
import { attempt, LEAVING, onPress, onSubmit } from "../forms.js";
import { beforeReloading } from "../polling.js";
import { me, t } from "../site.js";
import { nameOf, scoreText } from "./words.js";

/** @import { ArenaPlayer } from "../wire.js" */
/** @import { ArenaFeed } from "./feed.js" */

/** @param {ArenaFeed} feed */
export function setUpOwnCard(feed) {
  const card = byId("own");
  onPress(card, (path) => attempt(card, () => feed.send(path)));
  onSubmit(byId("join", HTMLFormElement), async ({ name }) => {
    const takesName = name !== undefined && name !== me?.name;
    if (takesName) await signInAsGuest(name);
    const joining = feed.send("join");
    await (takesName ? beforeReloading(joining) : joining);
    if (!takesName) return moveFocus(card);
    location.reload(); // for the new sign-in
    await LEAVING;
  });

  feed.draws(() => {
    const { arena, own, ownBoard } = feed;
    const isOutside = !own && arena.status !== "over";
    byId("join").hidden = !(isOutside && arena.open);
    byId("entries-closed").hidden = !isOutside || arena.open;
    card.hidden = !own;
    if (!own) return;
    card.classList.toggle("due", Boolean(ownBoard));
    const [headline, detail] = situation(feed, own);
    const hasScore = arena.status !== "open" && own.rank !== null;
    draw(
      byId("own-news"),
      html`<strong>${headline}</strong><p>${detail}</p>`,
      hasScore ? html`<p class="muted">${scoreText(arena, own)}</p>` : null,
    );
    const href = `/g/${ownBoard?.game_id}`;
    const link = html`<a class="button primary" href=${href}>${t("Go to your board")}</a>`;
    draw(byId("own-actions"), ownBoard ? link : null, pauseButton(feed));
  });
}

/**
 * Its value is the route that does what it says.
 * @param {ArenaFeed} feed
 */
export function pauseButton({ arena, own }) {
  if (!own || own.attendance === "removed" || arena.status === "over") return null;
  return own.attendance === "active"
    ? html`<button type="button" value="pause">${icon("pause")}${t("Take a break")}</button>`
    : html`<button type="button" value="join" class="primary">
        ${icon("play")}${t("Play on")}
      </button>`;
}

/**
 * @param {ArenaFeed} feed
 * @param {ArenaPlayer} own
 */
function situation({ arena, ownBoard }, own) {
  const name = nameOf(own);
  const keepOpen = t("Keep this page open. It will take you to your board.");
  const comeBack = t("You keep your points. Press Play on when you are ready.");
  if (own.attendance === "removed") return [t("The organiser has removed you from this arena.")];
  if (arena.status === "over") return [t("Thank you for playing, {name}", { name })];
  if (own.attendance === "missed") return [t("You did not move, so you are on a break"), comeBack];
  if (own.attendance === "paused") return [t("You are on a break"), comeBack];
  if (arena.status === "open") return [t("You are in, {name}", { name }), keepOpen];
  if (ownBoard) return [t("Your game has begun")];
  return [t("Finding your next opponent…"), keepOpen];
}
