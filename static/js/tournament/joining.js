// Entering a tournament by name, or asking for a place that is already on the list.
import { signInAsGuest } from "../api.js";
import { byId, el, field, update } from "../dom.js";
import { attempt, formDialog, onPress, onSubmit } from "../forms.js";
import { language, me, t } from "../site.js";
import { hasBeenPaired, ownPlace } from "./own-board.js";

/** @import { Feed } from "./feed.js" */

/** @param {Feed} feed */
export function setUpJoining(feed) {
  /**
   * @param {string} name
   * @param {object} request
   */
  async function join(name, request) {
    // A guest who asks for a listed place keeps their own name, so the organiser sees who asks.
    const takesName = !me || (me.is_guest && name !== me.name && !("entrant" in request));
    if (takesName) await signInAsGuest(name);
    await feed.send("join", request);
    if (takesName) location.reload(); // for the new sign-in
  }

  const namesake = formDialog("namesake");
  let listed = { id: 0, name: "" };
  onSubmit(byId("join", HTMLFormElement), async ({ name = me?.name ?? "" }) => {
    const found = feed.event.standings.find((each) => plain(each.name) === plain(name));
    if (!found) return join(name, {});
    listed = found;
    byId("namesake-title").textContent = t("{name} is already on the list", listed);
    namesake.open();
  });
  onPress(namesake.form, (answer) =>
    attempt(namesake.form, async () => {
      await join(listed.name, answer === "me" ? { entrant: listed.id } : { namesake: true });
      namesake.close();
    }),
  );

  const finder = formDialog("find-place");
  byId("open-find-place").addEventListener("click", () => {
    const players = [...feed.event.standings].sort((a, b) =>
      a.name.localeCompare(b.name, language),
    );
    const options = players.map(({ id, name }) => el("option", { value: `${id}` }, name));
    update(field(finder.form, "entrant"), el("option", { value: "" }, "…"), ...options);
    finder.open();
  });
  onSubmit(finder.form, async ({ entrant }) => {
    const place = feed.event.standings.find(({ id }) => id === Number(entrant));
    await join([...(place?.name ?? "")].slice(0, 40).join(""), { entrant: Number(entrant) });
    finder.close();
  });

  feed.draws(() => {
    const { event } = feed;
    const own = ownPlace(event);
    const isAsking = event.claims.some((claim) => claim.user_id === me?.id);
    const isOver = event.status === "over";
    byId("join").hidden = Boolean(own) || isAsking || isOver || !event.open;
    byId("entries-closed").hidden = Boolean(own) || isAsking || isOver || event.open;
    byId("open-find-place").hidden =
      isOver ||
      (own && hasBeenPaired(event, own.name)) ||
      event.standings.every((each) => each === own);
  });
}

/** @param {string} name */
function plain(name) {
  return name.trim().replace(/\s+/g, " ").normalize().toLowerCase();
}
