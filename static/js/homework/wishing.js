// The form that adds tasks. The address may bring a position, or a collection from the library.
import { api } from "../api.js";
import { byId, draw, field, html, pageData } from "../dom.js";
import { onSubmit, showWhatApplies } from "../forms.js";
import { toast } from "../messages.js";
import { t } from "../site.js";

/** @import { Basket } from "./basket.js" */

const form = byId("wish", HTMLFormElement);

/** @param {number} plies that the record goes on for */
function offerGoals(plies) {
  const lines = Array.from({ length: Math.ceil(plies / 2) }, (_, index) => [
    `line ${2 * index + 1}`,
    t("Find the record's next moves: {count}", { count: index + 1 }),
  ]);
  const playedOut = {
    mate: t("Win against the computer"),
    gain: t("Win material"),
    draw: t("Hold a draw"),
  };
  const options = [...lines, ...Object.entries(playedOut)];
  draw(
    field(form, "goal"),
    options.map(([value, label]) => html`<option value=${value}>${label}</option>`),
  );
}

/**
 * @param {Basket} basket
 * @param {URLSearchParams} given
 */
export function setUpWishing(basket, given) {
  const moves = given.get("moves")?.split(" ").filter(Boolean) ?? [];
  field(form, "game").value = given.get("game") ?? basket.game;
  if (given.has("fen")) field(form, "kind").value = "position";
  if (given.has("collection")) {
    field(form, "kind").value = "collection";
    field(form, "collection").value = `${given.get("collection")}`;
  }
  field(form, "fen").value = given.get("fen") ?? "";

  function showChoices() {
    const game = field(form, "game").value;
    showWhatApplies(form);
    offerGoals(field(form, "fen").value === given.get("fen") ? moves.length : 0);
    byId("to-editor", HTMLAnchorElement).search = `game=${game}`;
    basket.keep({ game });
  }
  form.addEventListener("input", showChoices);
  addEventListener("pageshow", showChoices); // the browser may have put earlier choices back
  showChoices();

  onSubmit(form, async (chosen) => {
    const [goal, plies] = (chosen.goal ?? "mate").split(" ");
    const { drafts } = await api("homework/drafts", {
      game: chosen.game,
      kind: chosen.kind,
      name: chosen.step ?? chosen.lesson ?? chosen.level,
      theme: chosen.theme,
      rating: Number(chosen.rating) || undefined,
      count: Number(chosen.count) || undefined,
      collection: Number(chosen.collection) || undefined,
      fen: chosen.fen,
      goal,
      moves: moves.slice(0, Number(plies ?? 0)),
      chosen: basket.tasks,
      class_id: basket.kept.group || null,
    });
    if (chosen.game !== basket.game) return;
    const [fresh, most] = [basket.newAmong(drafts), pageData("most-tasks")];
    if (fresh.length === 0) throw new Error(t("That is already in the list."));
    if (basket.drafts.length + fresh.length > most) {
      throw new Error(t("The list holds at most {most} tasks.", { most }));
    }
    basket.drafts = [...basket.drafts, ...fresh];
    toast(t("Tasks chosen: {count}", { count: basket.drafts.length }));
  });
}
