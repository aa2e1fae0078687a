// A pupil's homework and stars, at the top of the home page.
import { api } from "../api.js";
import { byId, draw, html, icon, pageData } from "../dom.js";
import { t } from "../site.js";
import { connect, onConnect } from "../socket.js";
import { dueText, isOverdue } from "./dates.js";

/** @import { OwnAssignment, OwnHomework } from "../wire.js" */

const MOST_SHOWN = 3;

/** @param {OwnAssignment} assignment */
function card({ id, title, due, done, size }) {
  return html`<li><a class="room" href="/homework/${id}/next">
    <span class="emblem">${icon("pencil")}</span>
    <span class="about-game">
      <strong>${title}</strong>
      <small class=${isOverdue(due) ? "outcome bad" : ""}>${dueText(due)}</small>
      <small>${t("{done} of {all} done", { done, all: size })}</small>
    </span>
    ${icon("chevron-right")}
  </a></li>`;
}

/** @param {OwnHomework} homework */
function show({ stars, waiting }) {
  draw(
    byId("homework"),
    html`<div class="section-heading">
      <h2>${t("Homework")}</h2>
      <span class="stars all-stars"><span class="visually-hidden">${t("Stars")}: </span>${stars}</span>
      <a href="/homework">${waiting.length ? t("See it all") : t("Nothing is waiting")}</a>
    </div>`,
    html`<ul class="rooms">${waiting.slice(0, MOST_SHOWN).map(card)}</ul>`,
  );
}

let asked = 0;
async function refresh() {
  const ticket = ++asked;
  const reply = !document.hidden && (await api("homework").catch(() => null));
  if (reply && ticket === asked) show(reply);
}

show(pageData("own-homework"));
connect().on("homework", refresh);
onConnect(refresh);
document.addEventListener("visibilitychange", refresh);
