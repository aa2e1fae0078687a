// Drawing and finding elements. lit-html puts users' text into a page only as text.
import { html, render } from "/static/vendor/lit/lit-html.js";

export { repeat } from "/static/vendor/lit/directives/repeat.js";
export { html, nothing, svg } from "/static/vendor/lit/lit-html.js";

/** @typedef {unknown} Content a template, a text, or a list of them */

const drawnInto = new WeakSet();

/**
 * Make an element show this. What looks the same is left alone, which keeps the focus, lets a
 * press that has begun finish, and stops a screen reader from repeating itself.
 * @param {HTMLElement} parent
 * @param {Content[]} content
 */
export function draw(parent, ...content) {
  if (!drawnInto.has(parent)) parent.replaceChildren(); // what the server put there
  drawnInto.add(parent);
  const [focused] = all(":focus", parent);
  render(content, parent);
  if (!focused || focused.matches(":focus:not(:disabled)")) return;
  moveFocus(focused.isConnected && !focused.matches(":disabled") ? focused : parent);
}

/**
 * A template as an element, for a layer that is made once.
 * @param {Content} template
 */
export function element(template) {
  const holder = document.createElement("div");
  render(template, holder);
  return /** @type {HTMLElement} */ (holder.firstElementChild);
}

/**
 * The address of a third-party file, in the same version as this script.
 * @param {string} path
 */
export function vendorUrl(path) {
  return new URL(`../vendor/${path}`, import.meta.url).href;
}

/** @param {string} name */
export function icon(name) {
  const href = vendorUrl(`icons.svg#${name}`);
  return html`<svg class="icon" aria-hidden="true"><use href=${href}></use></svg>`;
}

/**
 * Someone whose control has gone carries on from here, and not from the top of the page.
 * @param {HTMLElement} element
 */
export function moveFocus(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/**
 * @template {HTMLElement} [E=HTMLElement]
 * @param {string} id
 * @param {new () => E} [kind]
 * @returns {E}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page has no #${id}`);
  return /** @type {E} */ (element);
}

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
export function all(selector, root = document) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * A form's control. A group of radio buttons has `value` too.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function field(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/**
 * What the server put in the page, with the `data` macro.
 * @param {string} id
 */
export function pageData(id) {
  return JSON.parse(byId(id).textContent ?? "");
}

/** A page's script calls this last. Its controls are disabled until then. */
export function enablePage() {
  byId("page").removeAttribute("disabled");
}
