// The new-game dialog. It shows only the choices that apply, and remembers the last ones
// for each game and way of playing.

import { api, signInFrom } from "../api.js";
import { describeLevel, offerLevels } from "../computer/level-choice.js";
import { all, byId, draw, field, html } from "../dom.js";
import { chosenClock, formDialog, LEAVING, onSubmit, showWhatApplies } from "../forms.js";
import { recall, remember } from "../preferences.js";
import { games, t } from "../site.js";

const REMEMBERED = [
  "level",
  "side",
  "pace",
  "days",
  "clock",
  "minutes",
  "increment",
  "otherMinutes",
  "moveCap",
];
const REMEMBERED_SWITCHES = ["rated", "strict"];

const { form, open } = formDialog("new-game");
let game = "";
let mode = "";

/**
 * @param {string} chosenGame
 * @param {string} chosenMode friend, computer, self, quick, or slow for a slow game in the lobby
 * @param {string} title
 * @param {{fen: string, turn: string}} [position] to start from, playing the side to move
 */
export function openNewGame(chosenGame, chosenMode, title, position) {
  [game, mode] = [chosenGame, chosenMode];
  byId("new-game-title").textContent = `${games[game].name} · ${title}`;
  nameTheSides();

  const typedName = field(form, "name")?.value;
  form.reset();
  if (typedName) field(form, "name").value = typedName;
  const last = recall(`new-game ${game} ${mode}`);
  const odds = Object.entries({ "": t("None"), ...games[game].handicaps });
  const handicap = field(form, "handicap");
  draw(
    handicap,
    odds.map(([value, label]) => html`<option value=${value}>${label}</option>`),
  );
  field(form, "startNumber").max = `${games[game].starts - 1}`;
  for (const name of REMEMBERED) field(form, name).value = last[name] ?? field(form, name).value;
  for (const name of REMEMBERED_SWITCHES) {
    const input = field(form, name);
    if (input && name in last) input.checked = last[name];
  }
  if (mode === "slow") field(form, "pace").value = "slow";
  if (position) {
    field(form, "fen").value = position.fen;
    field(form, "side").value = position.turn;
  }
  showChoices();
  if (mode === "computer") offerLevels(form, game);
  // A remembered choice that changes the game must not hide in the fold.
  const chosen = new FormData(form);
  const isUnusual = ["otherMinutes", "moveCap", "strict", "fen"].some((name) => chosen.get(name));
  form.querySelector("details")?.toggleAttribute("open", isUnusual);
  open();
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

function showChoices() {
  /** @param {string} name */
  const value = (name) => field(form, name).value.trim();
  const isTimed = value("pace") === "live" && value("clock") !== "none";
  const isSetUp = ["handicap", "fen", "startNumber"].some(value);
  const hasOdds = isSetUp || (isTimed && value("otherMinutes"));
  showWhatApplies(form, {
    game,
    mode,
    terms: hasOdds && mode !== "quick" ? "odds" : "even",
    starts: `${games[game].starts}`,
    handicaps: `${Object.keys(games[game].handicaps).length}`,
  });
}

/** @param {Record<string, string>} chosen */
function request(chosen) {
  const clock = chosen.days ? null : chosenClock(chosen);
  return {
    game,
    opponent: mode === "slow" ? "friend" : mode,
    side: chosen.side,
    level: Number(chosen.level) || undefined,
    clock: clock && {
      ...clock,
      opponent_initial: 60 * Number(chosen.otherMinutes) || null,
      move_cap: Number(chosen.moveCap) || null,
    },
    days: Number(chosen.days) || null,
    handicap: chosen.handicap ? { name: chosen.handicap, giver: chosen.giver } : null,
    fen: chosen.fen?.trim() || null,
    start: chosen.startNumber ? Number(chosen.startNumber) : null,
    rated: "rated" in chosen,
    strict: "strict" in chosen,
    public: mode === "slow" || "public" in chosen,
  };
}

form.addEventListener("input", showChoices);
form.addEventListener("input", () => describeLevel(form));

onSubmit(form, async (chosen) => {
  const values = REMEMBERED.map((name) => [name, field(form, name).value]);
  const switches = REMEMBERED_SWITCHES.map((name) => [name, field(form, name)?.checked]);
  remember(`new-game ${game} ${mode}`, Object.fromEntries([...values, ...switches]));
  await signInFrom(form);
  const { id } = await api(mode === "quick" ? "pairing" : "games", request(chosen));
  location.assign(`/g/${id}`);
  await LEAVING;
});
