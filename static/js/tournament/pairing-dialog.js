// The next round before it starts. Pressing two players swaps them.
import { api } from "../api.js";
import { byId, draw, html } from "../dom.js";
import { attempt, formDialog, onPress, onSubmit } from "../forms.js";
import { games, t } from "../site.js";

/** @import { BreachView, Preview } from "../wire.js" */
/** @import { Feed } from "./feed.js" */

/** @param {Feed} feed */
export function setUpPairingDialog(feed) {
  const { form, open, close } = formDialog("pairing-dialog");
  /** @type {Preview} */
  let draft = { round: 0, pairs: [], warnings: [] };
  let section = 0;
  /** @type {number | null} */
  let lifted = null;

  /** @param {Preview["pairs"] | null} pairs */
  async function ask(pairs) {
    draft = await api(`tournaments/${feed.event.id}/preview`, { section, pairs });
    lifted = null;
    drawDraft();
  }

  function drawDraft() {
    const players = new Map(feed.event.standings.map((row) => [row.id, row]));
    /** @param {number | null} id */
    const seat = (id) =>
      id
        ? html`<button type="button" value=${id} aria-pressed=${id === lifted}>
            ${players.get(id)?.name} <small>${players.get(id)?.points}</small>
          </button>`
        : html`<em>${t("Bye")}</em>`;
    const items = draft.pairs.map((pair, index) => {
      const warnings = draft.warnings
        .filter(({ board }) => board === index + 1)
        .map((each) => html`<p>${warningText(each, `${players.get(each.entrant)?.name}`)}</p>`);
      return html`<li><span>${index + 1}</span>${pair.map(seat)}${warnings}</li>`;
    });
    const { sides } = games[feed.event.game];
    const heading = html`<li><span></span><b>${sides.first}</b><b>${sides.second}</b></li>`;
    draw(byId("draft"), heading, items);
    const [number, count] = [draft.round, draft.warnings.length];
    byId("start-draft").textContent = count
      ? t("Start anyway (warnings: {count})", { count })
      : t("Start round {number}", { number });
  }

  byId("open-pairing").addEventListener("click", () =>
    attempt(byId("desk"), async () => {
      const { title } = feed.part;
      section = feed.part.section;
      await ask(null);
      const round = t("Round {number}", { number: draft.round });
      byId("pairing-title").textContent = title ? `${title} · ${round}` : round;
      open();
    }),
  );
  onPress(form, (value) =>
    attempt(form, async () => {
      const [one, other] = [lifted, Number(value)];
      if (one === null || one === other) {
        lifted = one === null ? other : null;
        return drawDraft();
      }
      const swapped = (/** @type {number | null} */ id) =>
        id === one ? other : id === other ? one : id;
      await ask(draft.pairs.map((pair) => pair.map(swapped)));
    }),
  );
  onSubmit(form, async () => {
    await feed.send("rounds", { section, round: draft.round, pairs: draft.pairs });
    close();
  });
}

/**
 * @param {BreachView} breach
 * @param {string} name
 */
function warningText({ rule }, name) {
  return {
    "met-before": t("These two have already met."),
    "team-mates": t("These two are team-mates."),
    "second-bye": t("{name} has already had a point without playing.", { name }),
    "colour-run": t("{name} would have one colour three times running.", { name }),
    "colour-surplus": t("{name} would have one colour three times more than the other.", { name }),
  }[rule];
}
