// The moves that were played from the position on the board, how they scored, and the games.

import { api } from "../api.js";
import { all, byId, draw, html, nothing } from "../dom.js";
import { speak } from "../messages.js";
import { notationFor, prefer, preferences } from "../preferences.js";
import { games, me, t } from "../site.js";

/** @import { Collections, Explored, ExploredMove, ListedRecord } from "../wire.js" */
/** @import { Study } from "./study.js" */

const MOST_SPOKEN = 3;
const SETTLE_MS = 120; // positions that are only stepped through are not asked about

/** @param {Study} study */
export function setUpExplorer(study) {
  const [toggle] = /** @type {HTMLInputElement[]} */ (all('[name="explorer"]'));
  const [sources, panel] = [byId("explored-source", HTMLSelectElement), byId("explored")];
  const named = new URLSearchParams(location.search).get("explore");
  const usual = me ? "source=mine" : "source=site";
  let source = named ? `collection=${Number(named)}` : (preferences.explorerSource ?? usual);
  let [asked, timer, hasSources] = ["", 0, false];
  /** @type {Explored | Error | null} */
  let answer = null;
  toggle.checked = Boolean(named || preferences.explorer);
  panel.parentElement?.classList.toggle("leads", toggle.checked);

  function question() {
    const { game, current } = study;
    return `${new URLSearchParams({ game, fen: current.position.fen })}&${source}`;
  }

  function follow() {
    sources.hidden = panel.hidden = !toggle.checked;
    const mirror = Boolean(preferences.explorerMirror);
    const key = toggle.checked
      ? `${question()}&unfinished=true&mirror=${mirror}&id=${study.origin.id ?? ""}`
      : "";
    if (key === asked) return show();
    asked = key;
    clearTimeout(timer);
    panel.setAttribute("aria-busy", "true");
    if (key) timer = setTimeout(() => ask(key), SETTLE_MS);
  }

  /** @param {string} key */
  async function ask(key) {
    if (!hasSources) await listSources();
    const reply = key === asked && (await api(`explorer?${key}`).catch((error) => error));
    if (key !== asked) return;
    answer = reply;
    panel.removeAttribute("aria-busy");
    panel.scrollTop = 0;
    show();
    speak(answerText(reply, notationFor(study.game)));
  }

  async function listSources() {
    /** @type {Collections | null} */
    const found = await api("collections").catch(() => null);
    const { first, second } = games[study.game].sides;
    const mine = [
      ["source=mine", t("My games")],
      ["source=mine&side=first", t("My games as {side}", { side: first })],
      ["source=mine&side=second", t("My games as {side}", { side: second })],
    ];
    const options = [
      ...(me ? mine : []),
      ["source=site", t("Public games")],
      ["source=shared", t("Shared with me")],
      ...(found?.collections ?? []).map(({ id, name }) => [`collection=${id}`, name]),
    ];
    draw(
      sources,
      options.map(([value, label]) => html`<option value=${value}>${label}</option>`),
    );
    hasSources = Boolean(found);
    if (found && !options.some(([value]) => value === source)) source = usual;
    sources.value = source;
    follow();
  }

  function show() {
    if (!answer || panel.hasAttribute("aria-busy")) return;
    if (answer instanceof Error) return draw(panel, html`<p>${answer.message}</p>`);
    const play = (/** @type {string} */ move) =>
      panel.hasAttribute("aria-busy") || study.play(move);
    const rows = answer.moves.map((each) => moveRow(each, notationFor(study.game), play));
    const mirror = html`<label class="toggle"><input type="checkbox"
      .checked=${Boolean(preferences.explorerMirror)}
      @change=${() => prefer("explorerMirror", !preferences.explorerMirror)}>
      <span>${t("Count the mirror image too")}</span></label>`;
    const isEmpty = answer.games.length === 0;
    draw(
      panel,
      isEmpty ? html`<p>${t("None of these games reached this position.")}</p>` : nothing,
      html`<ol class="explored-moves">${rows}</ol>`,
      html`<ol class="explored-games">${answer.games.map(gameRow)}</ol>`,
      isEmpty ? nothing : html`<a href="/records?${question()}#games">${t("All the games")}</a>`,
      answer.has_mirror ? mirror : nothing,
    );
  }

  toggle.addEventListener("change", () => prefer("explorer", toggle.checked));
  sources.addEventListener("change", () => {
    source = sources.value;
    prefer("explorerSource", source);
  });
  study.draws((change) => change !== "look" && follow());
}

/**
 * @param {ExploredMove} explored
 * @param {string} notation
 * @param {(move: string) => unknown} play
 */
function moveRow({ move, written, first, draws, second, unfinished }, notation, play) {
  const ended = first + draws + second;
  const parts = Object.entries({ first, draws, second }).map(([side, count]) => {
    const percent = Math.round((100 * count) / ended);
    const text = percent >= 20 ? `${percent}%` : "";
    return count
      ? html`<span data-side=${side} style="flex-grow: ${count}">${text}</span>`
      : nothing;
  });
  const label = t("Won {first}, drawn {draws}, lost {second} by the side that began", {
    first,
    draws,
    second,
  });
  return html`<li><button type="button" @click=${() => play(move)}>
    <strong>${written[notation]}</strong><span class="count">${ended + unfinished}</span>
    <span class="results" role="img" aria-label=${label} title=${label}>${parts}</span></button></li>`;
}

/** @param {ListedRecord} game */
function gameRow({ path, title, first, second, event, date, result }) {
  const players = first || second ? `${first ?? "?"} – ${second ?? "?"}` : "";
  return html`<li><a href=${path}><span>${title || players || event || t("Untitled game")}</span>
    <small>${date.slice(0, 4)}</small><b>${result.split("1/2").join("½")}</b></a></li>`;
}

/**
 * The moves that were played most.
 * @param {Explored | Error} answer
 * @param {string} notation
 */
function answerText(answer, notation) {
  if (answer instanceof Error) return answer.message;
  if (answer.games.length === 0) return t("None of these games reached this position.");
  const moves = answer.moves.slice(0, MOST_SPOKEN).map(({ written }) => written[notation]);
  return moves.length
    ? t("Most played: {moves}", { moves: moves.join(", ") })
    : t("The line ends here");
}
