/**
 * What a page knows. Its parts draw themselves from it, and again when a preference changes.
 * @template [Change=never] lets a view skip work, when only so much has changed
 */
export class Model {
  /** @type {((change?: Change) => unknown)[]} */
  #views = [];

  constructor() {
    addEventListener("preferences", () => this.redraw());
  }

  /** @param {(change?: Change) => unknown} view called now, and after every change */
  draws(view) {
    this.#views.push(view);
    view();
  }

  /** @param {Change} [change] without one, anything may have changed */
  redraw(change) {
    for (const view of this.#views) view(change);
  }
}
