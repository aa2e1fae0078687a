// What stands beside a puzzle's board: the task, the ratings and the themes.
import { byId, el, icon, update } from "../dom.js";
import { games, me, t } from "../site.js";

/** @import { Attempt, Result } from "./attempt.js" */

const ICONS = { solved: "check", failed: "x", hinted: "lightbulb" };

/**
 * @param {string} headline
 * @param {string} detail
 */
export function showStatus(headline, detail, tone = "") {
  byId("status").className = `status ${tone}`;
  update(byId("status"), el("strong", {}, headline), el("small", {}, detail));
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
  const task = hint ? t("Move the piece in the green ring.") : (goal ?? t("Find the best move."));
  const texts = {
    begun: [t("{side} to play", { side: sides[question.side] }), task, ""],
    right: [t("Right! Keep going."), task, "good"],
    wrong: [t("That is not the move."), hint ? task : t("Try another."), "bad"],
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
  update(
    byId("own-rating"),
    solver && el("small", { class: "muted" }, t("Your rating")),
    solver && `${solver.rating}${solver.provisional ? "?" : ""}`,
    isUnrated && el("span", { class: "tag" }, t("Not rated")),
    !isUnrated && result && el("span", { class: result.result }, signed(result)),
  );
  if (!solver || !me) return;
  const names = { solved: t("Solved"), failed: t("Not solved"), hinted: t("With a hint") };
  const links = solver.recent.map((each) => {
    const attributes = { class: each.result, href: `/puzzles/${game}/${each.id}` };
    const name = el("span", { class: "visually-hidden" }, `${names[each.result]} `);
    return el("li", {}, el("a", attributes, icon(ICONS[each.result]), name, signed(each)));
  });
  update(byId("recent"), ...links);
  byId("latest").hidden = links.length === 0;
}

/** @param {Result} result */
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
  const themes = Object.entries(about.themes).map(([theme, name]) =>
    el("li", {}, el("a", { class: "button", href: `/puzzles/${game}?theme=${theme}` }, name)),
  );
  const review = `/g/${about.game_id}/review?ply=${Number(about.ply) + 1}`;
  const source = about.game_id
    ? el("a", { href: review }, t("See the review of this game"))
    : t("Puzzle rating: {rating}. Attempts: {plays}.", {
        rating: about.rating,
        plays: about.plays,
      });
  update(byId("about"), el("p", {}, source), el("ul", { class: "themes" }, ...themes));
}
