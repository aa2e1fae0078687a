// The chat. The server decides who reads what.

import { api, signInFrom } from "../api.js";
import { guestTag, isOnOneScreen, personLink, SIDES } from "../describe.js";
import { byId, draw, element, field, html, icon, moveFocus, repeat } from "../dom.js";
import { toast, toastError } from "../messages.js";
import { prefer, preferences } from "../preferences.js";
import { me, t } from "../site.js";
import { onConnect } from "../socket.js";

/** @import { Message } from "../wire.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {Connection} connection
 */
export function setUpChat(table, connection) {
  if (isOnOneScreen(table.state) || SIDES.some((side) => table.state.seats[side]?.level)) return;
  const path = `games/${table.state.id}/chat`;
  const form = byId("say", HTMLFormElement);
  const input = field(form, "text");
  /** @type {Map<number, Message>} */
  const messages = new Map();
  let isClosed = false; // by a pupil's teacher

  // On a phone the chat lies below the board, where a player would never notice it.
  const shortcut = element(
    html`<button class="icon-button to-chat"
      aria-label=${t("Go to the chat")}>${icon("message-circle")}</button>`,
  );
  byId("far-player").querySelector(".identity")?.after(shortcut);
  shortcut.addEventListener("click", () => {
    byId("chat").scrollIntoView({ block: "end" });
    moveFocus(byId("chat-scroller"));
  });
  new IntersectionObserver(() => shortcut.classList.remove("unread")).observe(form);

  /** @param {Message[]} arrived */
  function add(arrived) {
    for (const message of arrived) messages.set(message.id, message);
    drawChat();
    byId("chat-scroller").scrollTop = byId("chat-scroller").scrollHeight;
  }

  function drawChat() {
    const shown = preferences.chat ? [...messages.values()].sort((a, b) => a.id - b.id) : [];
    const line = (/** @type {Message} */ { user_id, name, guest, text }) =>
      html`<li class=${user_id === me?.id ? "own" : ""}>${guest ? guestTag() : null}<strong>${personLink(name, user_id)}</strong>${text}</li>`;
    draw(
      byId("messages"),
      repeat(shown, ({ id }) => id, line),
    );
    draw(byId("mute-chat"), icon(preferences.chat ? "message-circle" : "message-circle-off"));
    byId("mute-chat").setAttribute("aria-pressed", `${!preferences.chat}`);
    const isApart = !table.ownSide && !table.state.outcome;
    const welcome = isApart ? t("The players will see this after the game.") : t("Say hello.");
    byId("chat-title").textContent = isApart ? t("Spectators' chat") : t("Chat");
    const hint = preferences.chat ? welcome : t("The chat is muted.");
    draw(byId("chat-hint"), isClosed ? t("Your teacher has not turned the chat on.") : hint);
    form.hidden = !preferences.chat || isClosed;
  }

  function fetchAll() {
    const known = [...messages.keys()];
    api(path).then(
      (reply) => {
        for (const id of known) messages.delete(id); // the host may have removed some meanwhile
        isClosed = reply.closed;
        add(reply.messages);
      },
      () => {}, // the banner already says that the connection is lost
    );
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = input.value;
    input.value = "";
    try {
      if (!me) await signInFrom(form);
      add([await api(path, { text })]);
      if (!me) location.reload(); // so that the socket and the header know the name too
    } catch (error) {
      input.value ||= text;
      toastError(error);
    }
  });
  connection.socket.on("chat", (/** @type {Message} */ message) => {
    add([message]);
    const isOutOfSight = byId("chat").getBoundingClientRect().top > innerHeight;
    if (isOutOfSight && preferences.chat && message.user_id !== me?.id) {
      const name = message.guest ? `${message.name} (${t("Guest")})` : message.name;
      toast(`${name}: ${message.text.slice(0, 60)}`);
      shortcut.classList.add("unread");
    }
  });
  connection.socket.on("chat-removed", (/** @type {{id: number}} */ { id }) => {
    messages.delete(id);
    drawChat();
  });
  onConnect(fetchAll);
  table.onState((before) => {
    if (before.status !== table.state.status) fetchAll();
  });
  byId("mute-chat").addEventListener("click", () => prefer("chat", !preferences.chat));
  byId("chat").hidden = false;
  table.draws(drawChat);
}
