// What stands beside a puzzle's board: the task, the ratings and the themes.
import { byId, draw, html, icon } from "../dom.js";
import { games, me, t } from "../site.js";

/** @import { Attempted } from "../wire.js" */
/** @import { Attempt } from "./attempt.js" */

const ICONS = { solved: "check", failed: "x", hinted: "lightbulb" };

/**
 * @param {string} headline
 * @param {string} detail
 */
export function showStatus(headline, detail, tone = "") {
  byId("status").className = `status ${tone}`;
  draw(byId("status"), html`<strong>${headline}</strong>`, html`<small>${detail}</small>`);
}

/**
 * @param {string} game
 * @param {Attempt} attempt
 */
export function showPanels(game, attempt) {
  showTask(game, attempt);
  showSolver(game, attempt);
  showAbout(game, attempt);
}

/**
 * @param {string} game
 * @param {Attempt} attempt
 */
function showTask(game, { question, stage, moves, hint, isClean }) {
  const { checkmate, sides } = games[game];
  const left = question.mate_in - moves.length;
  const goal = left > 0 ? t("{mate} in {moves}", { mate: checkmate, moves: left }) : null;
  const aim = goal ? `${goal}.` : t("Find the best move.");
  const task = hint ? `${aim} ${t("Move the piece in the green ring.")}` : (goal ?? aim);
  const texts = {
    begun: [t("{side} to play", { side: sides[question.side] }), task, ""],
    right: [t("Right! Keep going."), task, "good"],
    wrong: [t("That is not the move."), hint ? task : `${t("Try another.")} ${aim}`, "bad"],
    solved: [t("Solved!"), isClean ? t("Without a slip.") : t("You got there."), "good"],
    shown: [t("This is the solution."), t("Step through it with the arrows."), ""],
  };
  const [headline, detail, tone] = texts[stage];
  showStatus(headline, detail, tone);
}

/**
 * @param {string} game
 * @param {Attempt} attempt
 */
function showSolver(game, { question, solver }) {
  byId("own-side").dataset.side = question.side;
  byId("own-name").textContent = me?.name ?? games[game].sides[question.side];
  const result = question.is_rated ? solver?.recent.find(({ id }) => id === question.id) : null;
  const isUnrated = !question.is_rated || result?.result === "hinted";
  draw(
    byId("own-rating"),
    solver ? html`<small class="muted">${t("Your rating")}</small>` : null,
    solver ? `${solver.rating}${solver.provisional ? "?" : ""}` : null,
    isUnrated ? html`<span class="tag">${t("Not rated")}</span>` : null,
    !isUnrated && result ? html`<span class=${result.result}>${signed(result)}</span>` : null,
  );
  if (!solver || !me) return;
  const names = { solved: t("Solved"), failed: t("Not solved"), hinted: t("With a hint") };
  const links = solver.recent.map((each) => {
    const name = html`<span class="visually-hidden">${names[each.result]} </span>`;
    return html`<li>
      <a class=${each.result} href="/puzzles/${game}/${each.id}">
        ${icon(ICONS[each.result])}
        ${name}
        ${signed(each)}
      </a>
    </li>`;
  });
  draw(byId("recent"), links);
  byId("latest").hidden = links.length === 0;
}

/** @param {Attempted} result */
function signed({ result, change }) {
  return `${{ solved: "+", failed: "−", hinted: "" }[result]}${Math.abs(change)}`;
}

/**
 * @param {string} game
 * @param {Attempt} attempt
 */
function showAbout(game, { about }) {
  byId("about").hidden = !about;
  if (!about) return;
  const themes = Object.entries(about.themes).map(
    ([theme, name]) =>
      html`<li>
      <a class="button" href="/puzzles/${game}?theme=${theme}">${name}</a>
    </li>`,
  );
  const { game_id, record_id, ply, rating, plays } = about;
  const review = `${game_id ? `/g/${game_id}` : `/r/${record_id}`}/review?ply=${Number(ply) + 1}`;
  const link = html`<a href=${review}>${t("See the review of this game")}</a>`;
  const figures = t("Puzzle rating: {rating}. Attempts: {plays}.", { rating, plays });
  const source = game_id || record_id ? link : ply === null ? figures : "";
  draw(byId("about"), html`<p>${source}</p>`, html`<ul class="themes">${themes}</ul>`);
}
