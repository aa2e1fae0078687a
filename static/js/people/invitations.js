// Challenges, on every page. The socket that brings them also shows that the person is here.

import { api } from "../api.js";
import { guestTag, personLink, ratingText, termsText } from "../describe.js";
import { draw, element, html, icon, repeat } from "../dom.js";
import { toast, toastError } from "../messages.js";
import { ask, poll } from "../polling.js";
import { recall, remember } from "../preferences.js";
import { games, me, t } from "../site.js";
import { connect, onConnect } from "../socket.js";

/** @import { Challenge, ChallengeNews, Challenges } from "../wire.js" */

const DOUBT_MS = 60_000; // news can be lost, so the lists are also asked for this often

/** @type {Challenges} */
let lists = { invitations: [], sent: [] };
/** @type {ChallengeNews | null} */
let accepted = null;
let [asked, isAnswering] = [0, false];
let awaited = ""; // a challenge that was heard of, and is not listed yet

const received = document.getElementById("invitations");
const sent = document.getElementById("sent-challenges");
const notice = element(html`<div class="challenge-notice" aria-live="polite"></div>`);

export function setUpInvitations() {
  const href = new URL("../../css/invitations.css", import.meta.url).href;
  document.head.append(element(html`<link rel="stylesheet" href=${href}>`));
  document.querySelector(".skip")?.after(notice); // where it is seen, and soon reached by Tab
  const socket = connect();
  onConnect(refresh);
  socket.on("challenge", hear);
  poll(refresh, DOUBT_MS);
}

async function refresh() {
  const own = ++asked;
  /** @type {Challenges | null} */
  const fresh = await ask("challenges").catch(() => null);
  if (!fresh || own !== asked) return;
  const count = fresh.invitations.length;
  const hasChanged = count !== lists.invitations.length;
  const known = lists.invitations.map(({ id }) => id);
  const arrived = fresh.invitations.find(({ id }) => id === awaited && !known.includes(id));
  if (arrived && received) toast(challengeText(arrived));
  lists = fresh;
  show();
  if (hasChanged) dispatchEvent(new CustomEvent("invitations", { detail: count }));
}

/** @param {ChallengeNews} news */
function hear(news) {
  const { id, what, invitee } = news;
  const { name } = invitee;
  const isOwn = invitee.id !== me?.id;
  if (isOwn && what === "declined") toast(t("{name} declined your challenge.", { name }));
  if (isOwn && what === "lapsed") toast(t("Your challenge to {name} has lapsed.", { name }));
  if (!isOwn && what === "sent") awaited = id;
  if (isOwn && what === "accepted" && location.pathname !== `/g/${id}`) {
    if (sent && !document.hidden) return location.assign(`/g/${id}`);
    accepted = news;
  }
  refresh();
}

/**
 * @param {Challenge} challenge
 * @param {"accept" | "close"} how
 */
async function answer({ id }, how) {
  if (isAnswering) return;
  isAnswering = true;
  try {
    await api(`challenges/${id}/${how}`, {});
    if (how === "accept") return location.assign(`/g/${id}`);
  } catch (error) {
    toastError(error);
  }
  isAnswering = false;
  refresh();
}

function show() {
  /** @param {Challenge[]} list */
  const rows = (list) => repeat(list, ({ id }) => id, row);
  if (received) draw(received, rows(lists.invitations));
  if (sent) draw(sent, rows(lists.sent));
  draw(notice, accepted ? acceptedNotice(accepted) : !received ? arrivalNotice() : null);
}

/** @param {Challenge} challenge */
function row(challenge) {
  const { seats, invitee } = challenge;
  const isOwn = invitee.id !== me?.id;
  const host = seats.first ?? seats.second;
  const other = isOwn ? invitee : { ...host, id: host?.user_id };
  const words = games[challenge.game];
  const side = words.sides[Boolean(seats.first) === isOwn ? "first" : "second"];
  const close = () => answer(challenge, "close");
  const answers = html`<button type="button" @click=${close}>${t("Decline")}</button>
    <button type="button" class="primary" @click=${() => answer(challenge, "accept")}>
      ${t("Accept")}
    </button>`;
  const waiting = html`<small>${t("Waiting for an answer")}</small>
    <button type="button" @click=${close}>${t("Withdraw")}</button>`;
  return html`<li class="invitation">
    <p>
      ${personLink(`${other.name}`, other.id ?? null)}
      ${other.guest ? guestTag() : html`<small>${isOwn ? "" : ratingText(host)}</small>`}
      <small class="on-terms">
        ${words.name} · ${termsText(challenge)} · ${t("You play {side}", { side })}
      </small>
    </p>
    <div>${isOwn ? waiting : answers}</div>
  </li>`;
}

/** @param {Challenge} challenge */
function challengeText({ seats }) {
  return t("{name} challenges you", { name: `${(seats.first ?? seats.second)?.name}` });
}

/** It lies over the header and takes no focus. At a board it stays folded until it is pressed. */
function arrivalNotice() {
  const putOff = recall("put-off", "sessionStorage");
  const [newest] = lists.invitations.filter(({ id }) => !putOff[id]);
  if (!newest || location.pathname === `/g/${newest.id}`) return null;
  const later = () => {
    const ids = lists.invitations.map(({ id }) => [id, true]);
    remember("put-off", Object.fromEntries(ids), "sessionStorage");
    show();
  };
  return html`<details ?open=${!document.getElementById("board")}>
      <summary><span>${challengeText(newest)}</span>${icon("chevron-down")}</summary>
      <ul>${repeat([newest], ({ id }) => id, row)}</ul>
    </details>
    ${dismiss(later)}`;
}

/** @param {ChallengeNews} news */
function acceptedNotice({ id, invitee: { name } }) {
  const later = () => {
    accepted = null;
    show();
  };
  return html`<a href="/g/${id}">
      <span>${t("{name} accepted. Play now", { name })}</span>${icon("arrow-right")}
    </a>
    ${dismiss(later)}`;
}

/** @param {() => void} later */
function dismiss(later) {
  return html`<button type="button" class="icon-button" aria-label=${t("Later")} @click=${later}>
    ${icon("x")}
  </button>`;
}
