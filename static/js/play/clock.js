// One player's clock. It only shows the time: the server decides when a flag falls.
import { timeLeftText } from "../describe.js";
import { draw, element, html } from "../dom.js";
import { t } from "../site.js";
import { playSound } from "../sounds.js";

/** @import { Side } from "../wire.js" */
/** @import { Table } from "./table.js" */

const LOW_MS = 10_000;
const SLOW_LOW_MS = 3 * 3_600_000;

export class Clock {
  element = element(html`<div class="clock" role="timer"></div>`);
  #hasWarned = false;

  /**
   * @param {Table} table
   * @param {() => Side} side which changes when the board is flipped
   */
  constructor(table, side) {
    const { clock, days } = table.state;
    this.element.hidden = !clock;
    if (!clock && !days) return;
    const show = () => (days ? this.#drawDeadline(table, side()) : this.#draw(table, side()));
    table.draws(show);
    setInterval(show, days ? 10_000 : 100);
  }

  /**
   * @param {Table} table
   * @param {Side} side
   */
  #drawDeadline({ state: { move_by, turn } }, side) {
    this.element.hidden = !move_by || turn !== side;
    if (!move_by) return;
    draw(this.element, timeLeftText(move_by));
    this.element.className = `clock slow ${move_by - Date.now() < SLOW_LOW_MS ? "low" : "running"}`;
  }

  /**
   * @param {Table} table
   * @param {Side} side
   */
  #draw(table, side) {
    const { times, turn, clock } = table.state;
    const isRunning = Boolean(times?.running) && turn === side;
    const spent = isRunning ? table.shownElapsed : 0;
    const left = Math.max((times?.left_ms[side] ?? 0) - spent, 0);
    const cap = (clock?.move_cap ?? Infinity) * 1000;
    const forMove = isRunning ? Math.max(cap - spent, 0) : Infinity;
    const isLow = isRunning && (left < LOW_MS || forMove < Math.min(LOW_MS, cap / 2));
    const seconds = Math.ceil(forMove / 1000);
    const capText = forMove < left ? html`<small>${t("{seconds} s", { seconds })}</small>` : null;
    draw(this.element, capText, timeText(left));
    this.element.classList.toggle("running", isRunning && !table.isTimeUnknown);
    this.element.classList.toggle("low", isLow);

    if (isLow && !this.#hasWarned && table.ownSides.includes(side)) playSound("lowTime");
    this.#hasWarned = isLow || (this.#hasWarned && left < LOW_MS);
  }
}

/** @param {number} ms */
function timeText(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  /** @param {number} value */
  const twoDigits = (value) => `${value}`.padStart(2, "0");
  const whole = `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
  return ms < LOW_MS ? `${whole}.${Math.floor(ms / 100) % 10}` : whole;
}
