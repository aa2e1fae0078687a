// "Try again": one side's mistakes in turn, each until a good move is found or shown.
import { api } from "../api.js";
import { bareView } from "../board/views.js";
import { byId, html, icon } from "../dom.js";
import { toastError } from "../messages.js";
import { me, t } from "../site.js";
import { drawPractice } from "./practice-panel.js";

/** @import { Played, Side } from "../wire.js" */
/** @import { View } from "../board/board.js" */
/** @import { Geometry } from "../board/geometry.js" */
/** @import { Review } from "./review.js" */

/** @typedef {"asking" | "checking" | "wrong" | "right" | "shown" | "finished"} Phase */

/**
 * A side's mistakes and blunders, or its inaccuracies if it made nothing worse.
 * @param {Review} review
 * @param {Side} side
 */
function pliesToTry(review, side) {
  const own = review.mistakes.filter((mistake) => mistake.side === side);
  const grave = own.filter(({ label }) => label !== "inaccuracy");
  return (grave.length ? grave : own).map(({ ply }) => ply);
}

/**
 * @param {Review} review
 * @param {Side} side
 */
export function practiceButton(review, side) {
  if (!me || !review.report?.done || pliesToTry(review, side).length === 0) return null;
  const isOnlySide = review.ownSides.length === 1;
  const text = isOnlySide
    ? t("Try my mistakes again")
    : t("Try {side}'s mistakes again", { side: review.words.sides[side] });
  return html`<button class="primary" data-practise=${side}>
    ${isOnlySide ? icon("rotate-ccw") : null}
    ${text}
  </button>`;
}

export class Practice {
  /** @type {Side} */
  side = "first";
  /** @type {number[]} */
  plies = [];
  index = 0;
  /** @type {Set<number>} the plies at which a wrong move was tried, or the answer shown */
  stumbles = new Set();
  /** @type {Phase} */
  phase = "asking";
  /** @type {Played[]} the move tried, and the reply that refutes it */
  tried = [];

  /**
   * @param {Review} review
   * @param {Geometry} geometry
   */
  constructor(review, geometry) {
    this.review = review;
    this.geometry = geometry;
    byId("review").addEventListener("click", (event) => {
      const { practise, action } =
        /** @type {Element} */ (event.target).closest("button")?.dataset ?? {};
      if (practise) this.#begin(/** @type {Side} */ (practise)).catch(toastError);
      else if (action) this.#act(action).catch(toastError);
    });
    review.draws(() => drawPractice(this));
  }

  get ply() {
    return this.plies[this.index];
  }

  /** @param {string} move */
  async onMove(move) {
    const { review } = this;
    const { position } = review.steps[this.ply - 1];
    const awaited = this.#enter("checking", bareView(this.geometry, position, null, move));
    const reply = await api(review.pathOf(this.ply), { move }).catch(toastError);
    if (review.exercise !== awaited) return;
    if (!reply) return this.#act("retry");
    this.tried = reply.steps;
    if (!reply.good) this.stumbles.add(this.ply);
    const [own, refutation] = this.tried;
    const view = {
      ...bareView(this.geometry, own.position, own.move),
      hint: refutation?.move ?? null,
    };
    this.#enter(reply.good ? "right" : "wrong", view);
  }

  /** A press on the board takes a wrong move back. */
  onCancel() {
    if (this.review.exercise && this.phase === "wrong") this.#act("retry");
  }

  /** @param {Side} side */
  async #begin(side) {
    this.side = side;
    this.plies = pliesToTry(this.review, side);
    this.stumbles.clear();
    this.review.flipped = side === "second";
    await this.#ask(0);
    scrollTo(0, 0);
    byId("practice-text").focus({ preventScroll: true });
  }

  /** @param {number} index */
  async #ask(index) {
    const ply = this.plies[index];
    const { legal } = await this.review.linesOf(ply);
    this.index = index;
    this.review.current = this.review.steps[ply - 1];
    this.#enter("asking", { movable: this.side, legal });
  }

  /** @param {string} action */
  async #act(action) {
    const { review } = this;
    if (action === "retry") return this.#ask(this.index);
    if (action === "leave") return review.go(review.steps[this.ply]);
    if (action === "show") {
      this.stumbles.add(this.ply);
      this.#enter("shown", { hint: review.gradeOf(this.ply)?.best });
    } else if (this.index + 1 < this.plies.length) await this.#ask(this.index + 1);
    else this.#enter("finished", {});
  }

  /**
   * @param {Phase} phase
   * @param {Partial<View>} view
   */
  #enter(phase, view) {
    this.phase = phase;
    this.review.exercise = view;
    this.review.redraw();
    return view;
  }
}
