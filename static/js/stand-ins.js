// Stands in for what Chrome 90 and iOS 15 lack. In a newer browser, none of this runs.
// It comes before the other modules, and imports none of them.
const root = document.documentElement;

/** For `:is(.has-item, :has(li))` in a style: the class, who may get it, and for having what. */
const HAS = [
  ["has-board", "html", "#board, .lesson"],
  ["has-wall", "html", ".arena-wall, .projector"],
  [
    "has-item",
    ".for-me, #invitations, #sent-challenges, .people, .challenges, .challenges ul",
    "li",
  ],
  ["has-homework", ".for-me", "#homework"],
  ["has-empty-list", ".optional", ":scope > ul:empty"],
  ["has-button", ".challenge-notice", "button"],
  ["has-three", ".actions", ":scope > :nth-child(3)"],
  ["has-five", ".actions", ":scope > :nth-child(5)"],
  ["has-icon", ".actions > *", ".icon"],
  ["has-cell", ".results", "td"],
  ["has-child", "#own-actions, #desk-actions, #standings", "*"],
  ["has-shown", ".unprinted, .joining, .tabs .beside", ":scope > :not([hidden])"],
];

if (!("at" in Array.prototype)) standInForAt();
if (!("showModal" in document.createElement("dialog"))) standInForDialogs();
if (!CSS.supports("selector(:has(*))")) standInForHas();
if (!CSS.supports("width", "1cqw")) measureBoards();
if (!CSS.supports("height", "1svh")) measureScreen();

function standInForAt() {
  for (const { prototype } of [Array, String]) {
    /**
     * @this {ArrayLike<unknown>}
     * @param {number} index
     */
    function at(index) {
      return this[index < 0 ? this.length + index : index];
    }
    Object.defineProperty(prototype, "at", { value: at, writable: true, configurable: true });
  }
}

/** Such a browser takes a dialog for an unknown element. shell.css draws one with `stood-in`. */
function standInForDialogs() {
  const kind = document.createElement("dialog").constructor;
  /** @type {{dialog: HTMLDialogElement, opener: Element | null}[]} */
  let opened = [];
  root.classList.add("stood-in");
  Object.assign(window, { HTMLDialogElement: kind });
  Object.defineProperty(kind.prototype, "open", {
    get() {
      return this.hasAttribute("open");
    },
  });
  Object.assign(kind.prototype, {
    /** @this {HTMLDialogElement} */
    showModal() {
      if (this.open) return;
      opened.push({ dialog: this, opener: document.activeElement });
      Object.assign(this, { tabIndex: -1 }).style.zIndex = `${60 + opened.length}`;
      for (const [name, value] of [
        ["role", "dialog"],
        ["aria-modal", "true"],
        ["open", ""],
      ]) {
        this.setAttribute(name, value);
      }
      /** @type {HTMLElement} */ (this.querySelector("[autofocus]") ?? this).focus();
    },
    /**
     * @this {HTMLDialogElement}
     * @param {string} [answer]
     */
    close(answer) {
      if (!this.open) return;
      const opener = opened.find(({ dialog }) => dialog === this)?.opener;
      opened = opened.filter(({ dialog }) => dialog !== this);
      this.returnValue = answer ?? this.returnValue;
      this.removeAttribute("open");
      if (opener instanceof HTMLElement) opener.focus();
      this.dispatchEvent(new Event("close"));
    },
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && opened.at(-1)?.dialog.close());
  addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (button?.type !== "submit" || button.form?.getAttribute("method") !== "dialog") return;
    event.preventDefault();
    button.closest("dialog")?.close(button.value);
  });
}

function standInForHas() {
  afterEachChange(() => {
    for (const [name, holders, content] of HAS) {
      for (const holder of document.querySelectorAll(holders)) {
        holder.classList.toggle(name, holder.querySelector(content) !== null);
      }
    }
  });
}

function measureBoards() {
  const observer = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      /** @type {HTMLElement} */ (target).style.setProperty(
        "--cqw",
        `${contentRect.width / 100}px`,
      );
      if (!target.isConnected) observer.unobserve(target);
    }
  });
  afterEachChange(() => {
    for (const board of document.querySelectorAll(".board")) observer.observe(board);
  });
}

/** `vh` counts the room under a phone's bars. Their sliding, and a keyboard, move nothing. */
function measureScreen() {
  let width = 0;
  const measure = () => {
    if (width === root.clientWidth && matchMedia("(pointer: coarse)").matches) return;
    width = root.clientWidth;
    root.style.setProperty("--vh", `${root.clientHeight / 100}px`);
  };
  measure();
  addEventListener("resize", measure);
}

/** @param {() => void} update */
function afterEachChange(update) {
  const changes = { childList: true, subtree: true, attributeFilter: ["hidden"] };
  new MutationObserver(update).observe(root, changes);
  update();
}
