// Building and finding elements. Text only ever enters a page as text nodes.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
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
  const symbol = svg("use", { href: vendorUrl(`icons.svg#${name}`) });
  return svg("svg", { class: "icon", "aria-hidden": "true" }, symbol);
}

/**
 * Replace an element's children, unless they would look the same. That keeps the focus, lets a
 * press that has begun finish, and stops a screen reader from repeating itself.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function update(parent, ...children) {
  const wanted = el("div", {}, ...children);
  if (wanted.innerHTML === parent.innerHTML) return;
  const focused = parent.querySelector(":focus");
  parent.replaceChildren(...wanted.childNodes);
  if (!focused) return;
  const value = focused.getAttribute("value");
  const twin = all("button:enabled", parent).find((each) => each.getAttribute("value") === value);
  moveFocus((value && twin) || /** @type {HTMLElement} */ (parent));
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
