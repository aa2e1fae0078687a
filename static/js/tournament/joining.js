// Entering a tournament by name, or asking for a place that is already on the list.
import { api, signInAsGuest } from "../api.js";
import { byId, draw, field, html, moveFocus } from "../dom.js";
import { attempt, formDialog, onPress, onSubmit } from "../forms.js";
import { beforeReloading } from "../polling.js";
import { language, me, t } from "../site.js";
import { hasBeenPaired, ownPlace } from "./own-board.js";

/** @import { Feed } from "./feed.js" */

/** @param {Feed} feed */
export function setUpJoining(feed) {
  /**
   * @param {string} name
   * @param {object} request
   * @param {boolean} isNewcomer whether another person has been using this device
   */
  async function join(name, request, isNewcomer = false) {
    // A guest who asks for a listed place keeps their own name, so the organiser sees who asks.
    const takesName = !me || (me.is_guest && name !== me.name && !("entrant" in request));
    // Someone else must not play, and be rated, on the account that is logged in here.
    const leavesAccount = isNewcomer && !me?.is_guest && !feed.isOrganiser;
    if (leavesAccount) await api("guest", { name });
    else if (takesName) await signInAsGuest(name);
    const joining = feed.send("join", request);
    await (takesName || leavesAccount ? beforeReloading(joining) : joining);
    // A new sign-in needs a new socket.
    if (takesName || leavesAccount) location.reload();
    else moveFocus(byId("own"));
  }

  const namesake = formDialog("namesake");
  let typed = "";
  onSubmit(byId("join", HTMLFormElement), async ({ name = me?.name ?? "" }) => {
    const found = feed.event.standings.filter((each) => plain(each.name) === plain(name));
    if (found.length === 0) return join(name, {});
    typed = name;
    byId("namesake-title").textContent =
      found.length > 1
        ? t("Which of these are you?")
        : t("{name} is already on the list", { name: found[0].name });
    const buttons = found.map(
      ({ id, name }) =>
        html`<button type="button" value=${id}
          class="primary">${found.length > 1 ? name : t("That is me")}</button>`,
    );
    draw(byId("namesakes"), buttons);
    namesake.open();
  });
  onPress(namesake.form, (answer) =>
    attempt(namesake.form, async () => {
      await join(typed, answer === "another" ? { namesake: true } : { entrant: Number(answer) });
      namesake.close();
    }),
  );

  const finder = formDialog("find-place");
  byId("open-find-place").addEventListener("click", () => {
    const players = feed.event.standings
      .filter(({ user_id }) => !me || user_id !== me.id)
      .sort((a, b) => a.name.localeCompare(b.name, language));
    const options = players.map(({ id, name }) => html`<option value=${id}>${name}</option>`);
    draw(field(finder.form, "entrant"), html`<option value="">…</option>`, options);
    const own = ownPlace(feed.event);
    byId("earlier-entry").hidden = !own;
    byId("earlier-entry").toggleAttribute("disabled", !own);
    byId("earlier-name").textContent = t("This device has joined as {name}. Who is that?", {
      name: `${own?.name}`,
    });
    finder.open();
  });
  onSubmit(finder.form, async ({ entrant, earlier }) => {
    const place = feed.event.standings.find(({ id }) => id === Number(entrant));
    const request = { entrant: Number(entrant), drop_own: earlier === "mistake" };
    await join([...(place?.name ?? "")].slice(0, 40).join(""), request, earlier === "another");
    finder.close();
  });

  feed.draws(() => {
    const { event } = feed;
    const own = ownPlace(event);
    const isAsking = event.claims.some((claim) => claim.user_id === me?.id);
    const isOver = event.status === "over";
    const isOpen = event.open && (event.system !== "swiss" || event.round < event.planned_rounds);
    byId("join").hidden = Boolean(own) || isAsking || isOver || !isOpen;
    byId("entries-closed").hidden = Boolean(own) || isAsking || isOver || isOpen;
    byId("open-find-place").hidden =
      isOver ||
      (own && hasBeenPaired(event, own.name)) ||
      event.standings.every((each) => each === own);
  });
}

/**
 * Without accents, or the number that tells namesakes apart.
 * @param {string} name
 */
function plain(name) {
  const letters = name
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}| \(\d+\)$/gu, "");
  return letters.replace(/[đð]/g, "d").trim().replace(/\s+/g, " ");
}
