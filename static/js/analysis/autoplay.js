// Steps through the line that is shown by itself, and lingers where there is something to read.
import { soundMove } from "../board/announcing.js";
import { all, byId, draw, icon } from "../dom.js";
import { prefer, preferences } from "../preferences.js";

/** @import { Study } from "./study.js" */
/** @import { Step } from "./tree.js" */

const USUAL_SECONDS = "2";
const [LETTER_MS, SHAPES_MS, MOST_READING_MS] = [50, 1000, 12_000];

/** @param {Study} study */
export function setUpAutoplay(study) {
  const [button, paces] = [byId("autoplay"), byId("paces")];
  /** @type {Step | null} where it has got to, while it runs */
  let reached = null;
  let timer = 0;
  const seconds = () => preferences.autoplaySeconds ?? USUAL_SECONDS;

  /** @param {Step | null} step */
  function runFrom(step) {
    clearTimeout(timer);
    reached = step?.children.length ? step : null;
    button.setAttribute("aria-pressed", `${Boolean(reached)}`);
    draw(button, icon(reached ? "pause" : "play"));
    paces.hidden = !reached;
    if (reached) timer = setTimeout(advance, 1000 * Number(seconds()) + readingMs(reached));
  }

  function advance() {
    const [next] = study.current.children;
    runFrom(next ?? null);
    if (!next) return;
    soundMove(next.position);
    study.go(next);
  }

  button.addEventListener("click", () => {
    if (reached) return runFrom(null);
    if (study.current.children.length > 0) return advance();
    study.go(study.root);
    runFrom(study.root);
  });
  for (const pace of all("button", paces)) {
    pace.addEventListener("click", () => {
      prefer("autoplaySeconds", `${pace.getAttribute("value")}`);
      runFrom(reached);
    });
  }
  // Whoever takes a hand in it wants the position to stay.
  const stop = () => runFrom(null);
  for (const id of ["board", "pen"]) byId(id).addEventListener("pointerdown", stop);
  addEventListener("focusin", ({ target }) => {
    if (/** @type {Element} */ (target).closest?.("textarea, #typed, dialog")) stop();
  });
  document.addEventListener("visibilitychange", stop);

  study.draws(() => {
    if (reached && reached !== study.current) stop();
    button.setAttribute("aria-disabled", `${study.root.children.length === 0}`);
    for (const pace of all("button", paces)) {
      pace.setAttribute("aria-pressed", `${pace.getAttribute("value") === seconds()}`);
    }
  });
}

/** @param {Step} step */
function readingMs({ comment, shapes }) {
  return Math.min(LETTER_MS * comment.length, MOST_READING_MS) + (shapes.length && SHAPES_MS);
}
