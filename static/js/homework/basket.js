// The tasks chosen so far. The browser keeps them, so they outlast a visit to try one.
import { drawDiagrams } from "../board/diagrams.js";
import { byId, draw, html, icon, repeat } from "../dom.js";
import { Model } from "../model.js";
import { recall, remember } from "../preferences.js";
import { games, me, t } from "../site.js";

/** @import { Draft } from "../wire.js" */

const KEY = `homework-draft ${me?.id}`;

/** @param {Draft} draft */
const keyOf = ({ task }) => `${task.kind} ${task.ref}`;

export class Basket extends Model {
  /** @type {{game?: string, title?: string, group?: string, key?: string, drafts?: Record<string, Draft[]>}} */
  kept = recall(KEY);

  constructor() {
    super();
    // Another tab, or this one before it went back, may have added to it.
    for (const event of ["storage", "pageshow"]) {
      addEventListener(event, () => {
        this.kept = { ...this.kept, drafts: recall(KEY).drafts ?? this.kept.drafts };
        this.redraw();
      });
    }
  }

  get game() {
    return `${this.kept.game}`;
  }

  get drafts() {
    return this.kept.drafts?.[this.game] ?? [];
  }

  set drafts(drafts) {
    this.keep({ drafts: { ...this.kept.drafts, [this.game]: drafts } });
  }

  get tasks() {
    return this.drafts.map(({ task }) => task);
  }

  /** @param {Basket["kept"]} changes */
  keep(changes) {
    this.kept = { ...this.kept, ...changes };
    remember(KEY, this.kept);
    this.redraw();
  }

  /** @param {Draft[]} drafts */
  newAmong(drafts) {
    const known = this.drafts.map(keyOf);
    return drafts.filter((draft) => !known.includes(keyOf(draft)));
  }
}

/** @param {Basket} basket */
export function drawBasket(basket) {
  const { drafts, game } = basket;
  const { family, sides } = games[game];

  /**
   * @param {Draft} draft
   * @param {number} index
   */
  function card(draft, index) {
    const { label, fen, aim, doubt, path } = draft;
    const side = fen.split(" ")[1] === "w" ? "first" : "second";
    const remove = () => {
      basket.drafts = basket.drafts.filter((each) => keyOf(each) !== keyOf(draft));
    };
    return html`<li class="game-card" data-family=${family}>
      <span class="board" data-family=${family} data-fen=${fen} data-side=${side} aria-hidden="true"></span>
      <span class="about-game">
        <strong>${index + 1}. ${label}</strong>
        <small>${sides[side]} · ${aim}</small>
        ${doubt ? html`<small class="outcome bad">${doubt}</small>` : null}
        <span class="draft-tools">
          <a class="button" href=${path}>${icon("play")}${t("Try it")}</a>
          <button type="button" class="icon-button" aria-label=${t("Remove")} @click=${remove}>${icon("trash")}</button>
        </span>
      </span>
    </li>`;
  }

  draw(byId("chosen-count"), t("Tasks chosen: {count}", { count: drafts.length }));
  draw(byId("drafts"), repeat(drafts, keyOf, card));
  byId("nothing-chosen").hidden = drafts.length > 0;
  byId("clear").hidden = drafts.length === 0;
  drawDiagrams();
}
