// A second tap never does something new. For a moment after a control is pressed, and again when
// something takes its place, an unseen shield lies over that spot. shell.css draws it.
import { recall, remember } from "./preferences.js";

const SHIELD_MS = 550;
const WATCHED_MS = 3000; // for a slow reply to replace the control
const FINGER_PX = 22;
const CONTROLS = "button, a[href], summary";
const MEANT_TO_REPEAT = ".cell, .toolbar *, .palette *, .repeats";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Area */

const root = document.documentElement;
let [lowering, watching] = [0, 0];
const finger = { x: 0, y: 0 };
/** @type {{area: Area, at: number} | null} */
let lastTap = null;
/** @type {{control: Element, at: number} | null} */
let lastKey = null;

export function isShielded() {
  return root.classList.contains("shielded");
}

/** For something that opens under the finger with no button pressed. */
export function shieldFinger() {
  raise(around(finger));
}

/** @param {Area} area */
function raise({ left, top, right, bottom }) {
  const edges = [top, innerWidth - right, innerHeight - bottom, left];
  root.style.setProperty("--shield", edges.map((edge) => `${edge}px`).join(" "));
  root.classList.add("shielded");
  clearTimeout(lowering);
  lowering = setTimeout(() => root.classList.remove("shielded"), SHIELD_MS);
}

/**
 * @param {{x: number, y: number}} point
 * @param {Area} [box]
 * @returns {Area}
 */
function around({ x, y }, box = { left: x, top: y, right: x, bottom: y }) {
  return {
    left: Math.min(box.left, x - FINGER_PX),
    top: Math.min(box.top, y - FINGER_PX),
    right: Math.max(box.right, x + FINGER_PX),
    bottom: Math.max(box.bottom, y + FINGER_PX),
  };
}

/** @param {EventTarget | null} target */
function controlAt(target) {
  const control = target instanceof Element ? target.closest(CONTROLS) : null;
  return control?.matches(MEANT_TO_REPEAT) ? null : control;
}

/** @param {MouseEvent} event */
function onClick(event) {
  const control = controlAt(event.target);
  if (!control || event.detail === 0) return; // not by a finger or a mouse
  const tap = { area: around(finger, control.getBoundingClientRect()), at: Date.now() };
  lastTap = tap;
  raise(tap.area);
  const look = () => `${control.getClientRects().length} ${control.textContent}`;
  const before = look();
  const watch = () => {
    if (look() !== before) raise(tap.area);
    else if (Date.now() - tap.at < WATCHED_MS) watching = requestAnimationFrame(watch);
  };
  cancelAnimationFrame(watching);
  watching = requestAnimationFrame(watch);
}

/**
 * The same for Enter, pressed twice or held down, while the focus passes to something else.
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  const control = event.key === "Enter" || event.key === " " ? controlAt(event.target) : null;
  const last = lastKey && event.timeStamp - lastKey.at < SHIELD_MS ? lastKey.control : null;
  const isSecond = last && (last === control || last.getClientRects().length === 0);
  if (control && (event.repeat || isSecond)) event.preventDefault();
  else lastKey = control && { control, at: event.timeStamp };
}

export function guardAgainstSecondTaps() {
  addEventListener("pointerdown", ({ x, y }) => Object.assign(finger, { x, y }), true);
  addEventListener("pointerup", ({ x, y }) => Object.assign(finger, { x, y }), true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
  // The next page may be what takes the control's place.
  addEventListener("pagehide", () => remember("tap", lastTap, "sessionStorage"));
  const { area, at } = recall("tap", "sessionStorage");
  if (area && Date.now() - at < WATCHED_MS / 2) raise(area);
}
