// On each of a pupil's pages: go where the teacher has sent the class, once, and keep a way back.

import { draw, element, html, icon } from "../dom.js";
import { ask, poll } from "../polling.js";
import { recall, remember } from "../preferences.js";
import { t } from "../site.js";
import { connect, onConnect } from "../socket.js";

/** @import { ClassCall, PupilsLesson } from "../wire.js" */

const DOUBT_MS = 15_000; // news can be lost

const notice = element(html`<div class="class-call" role="status"></div>`);
let asked = 0;

async function refresh() {
  if (document.hidden) return;
  const own = ++asked;
  /** @type {PupilsLesson | null} */
  const lesson = await ask("class").catch(() => null);
  if (!lesson || own !== asked) return;
  dispatchEvent(new CustomEvent("class-lesson", { detail: lesson }));
  follow(lesson.call);
}

/** @param {ClassCall | null} call */
function follow(call) {
  const isThere = call?.path === location.pathname;
  const { followed = [] } = recall("class-calls");
  if (call && !followed.includes(call.key) && (isThere || !call.can_wait)) {
    const isNoted = remember("class-calls", { followed: [call.key, ...followed].slice(0, 20) });
    if (isNoted && !isThere) return location.assign(call.path);
  }
  // A page with a board has no room to spare, except for the teacher's own.
  const hasRoom = call?.path === "/class" || !document.getElementById("board");
  draw(notice, call && !isThere && hasRoom ? link(call) : null);
}

/** @param {ClassCall} call */
function link({ path }) {
  let text = path.startsWith("/g/") ? t("Go to your game") : t("Go to the class's event");
  if (path === "/class") text = t("See your teacher's board");
  return html`<a class="flash" href=${path}>${text}${icon("arrow-right")}</a>`;
}

// Someone who is about to hand the device over is not to be carried off.
if (!["/enter", "/register", "/login"].includes(location.pathname)) {
  document.getElementById("main")?.prepend(notice);
  connect().on("class", refresh);
  onConnect(refresh);
  poll(refresh, DOUBT_MS);
}
