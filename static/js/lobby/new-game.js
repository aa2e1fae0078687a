// The new-game dialog. It shows only the choices that apply, and remembers the last ones.
import { api, signInFrom } from "../api.js";
import { all, byId, el, field } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { games, t } from "../site.js";

const REMEMBERED = ["level", "side", "clock", "minutes", "increment", "otherMinutes", "moveCap"];
const REMEMBERED_SWITCHES = ["rated", "strict", "public"];

const dialog = byId("new-game", HTMLDialogElement);
const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
let game = "";
let mode = "";

/**
 * @param {string} chosenGame
 * @param {string} chosenMode friend, computer, self or quick
 * @param {string} title
 * @param {{fen: string, turn: string}} [position] to start from, playing the side to move
 */
export function openNewGame(chosenGame, chosenMode, title, position) {
  [game, mode] = [chosenGame, chosenMode];
  byId("new-game-title").textContent = `${games[game].name} · ${title}`;
  byId("new-game-error").hidden = true;
  nameTheSides();

  const last = recall("new-game");
  const odds = Object.entries({ "": t("None"), ...games[game].handicaps });
  const handicap = field(form, "handicap");
  handicap.replaceChildren(...odds.map(([value, label]) => el("option", { value }, label)));
  for (const name of REMEMBERED) field(form, name).value = last[name] ?? field(form, name).value;
  for (const name of REMEMBERED_SWITCHES) {
    const input = field(form, name);
    if (input && name in last) input.checked = last[name];
  }
  if (position) {
    field(form, "fen").value = position.fen;
    field(form, "side").value = position.turn;
  }
  showWhatApplies();
  // A remembered choice that changes the game must not hide in the fold.
  const chosen = new FormData(form);
  const isUnusual = ["otherMinutes", "moveCap", "strict", "fen"].some((name) => chosen.get(name));
  form.querySelector("details")?.toggleAttribute("open", isUnusual);
  dialog.showModal();
  (field(form, "name") ?? byId("start")).focus();
}

function nameTheSides() {
  const { sides } = games[game];
  const isShared = mode === "self";
  const labels = {
    first: sides.first,
    second: sides.second,
    me: isShared ? sides.first : t("Me"),
    opponent: isShared ? sides.second : t("My opponent"),
  };
  for (const [value, label] of Object.entries(labels)) {
    all(`[value="${value}"] + span`, form)[0].textContent = label;
  }
  byId("other-minutes-label").textContent = isShared
    ? t("Minutes for {side}", { side: sides.second })
    : t("Opponent's minutes");
}

/** A part that does not apply is disabled, which also leaves it out of the form's data. */
function showWhatApplies() {
  /** @param {string} name */
  const value = (name) => field(form, name).value.trim();
  const isTimed = value("clock") !== "none";
  const hasOdds = value("handicap") || value("fen") || (isTimed && value("otherMinutes"));
  /** @type {Record<string, unknown>} */
  const conditions = {
    custom: value("clock") === "custom",
    timed: isTimed,
    handicap: value("handicap"),
    "no-handicap": !value("handicap"),
    even: mode === "quick" || !hasOdds,
    "strict-game": dialog.dataset.strictGames?.split(" ").includes(game),
  };
  for (const part of all("[data-modes], [data-when]", form)) {
    const { modes, when } = part.dataset;
    part.hidden = !((!modes || modes.split(" ").includes(mode)) && (!when || conditions[when]));
    part.toggleAttribute("disabled", part.hidden);
  }
}

function request() {
  const chosen = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
  const [minutes, increment] =
    chosen.clock === "custom" ? [chosen.minutes, chosen.increment] : chosen.clock.split("+");
  const clock = {
    initial: 60 * Number(minutes),
    increment: Number(increment),
    opponent_initial: 60 * Number(chosen.otherMinutes) || null,
    move_cap: Number(chosen.moveCap) || null,
  };
  return {
    game,
    opponent: mode,
    side: chosen.side,
    level: Number(chosen.level) || undefined,
    clock: chosen.clock === "none" ? null : clock,
    handicap: chosen.handicap ? { name: chosen.handicap, giver: chosen.giver } : null,
    fen: chosen.fen?.trim() || null,
    rated: "rated" in chosen,
    strict: "strict" in chosen,
    public: "public" in chosen,
  };
}

form.addEventListener("input", showWhatApplies);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const values = REMEMBERED.map((name) => [name, field(form, name).value]);
  const switches = REMEMBERED_SWITCHES.map((name) => [name, field(form, name)?.checked]);
  remember("new-game", Object.fromEntries([...values, ...switches]));
  byId("start").toggleAttribute("disabled", true);
  try {
    await signInFrom(form);
    const { id } = await api(mode === "quick" ? "pairing" : "games", request());
    location.assign(`/g/${id}`);
  } catch (error) {
    byId("new-game-error").textContent = /** @type {Error} */ (error).message;
    byId("new-game-error").hidden = false;
    byId("start").toggleAttribute("disabled", false);
  }
});
