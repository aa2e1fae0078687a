// The chat. The server decides who reads what.
import { api, signInAsGuest } from "../api.js";
import { isOnOneScreen, SIDES } from "../describe.js";
import { byId, el, field, icon, update } from "../dom.js";
import { toast, toastError } from "../messages.js";
import { prefer, preferences } from "../preferences.js";
import { me, t } from "../site.js";

/** @import { Connection } from "./connection.js" */
/** @import { Table } from "./table.js" */

/** @typedef {{id: number, user_id: number, name: string, text: string}} Message */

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

  // On a phone the chat lies below the board, where a player would never notice it.
  const attributes = { class: "icon-button to-chat", "aria-label": t("Go to the chat") };
  const shortcut = el("button", attributes, icon("message-circle"));
  byId("far-player").querySelector(".identity")?.after(shortcut);
  shortcut.addEventListener("click", () => byId("chat").scrollIntoView({ block: "end" }));
  new IntersectionObserver(() => shortcut.classList.remove("unread")).observe(form);

  /** @param {Message[]} arrived */
  function add(arrived) {
    for (const message of arrived) messages.set(message.id, message);
    draw();
    byId("chat-scroller").scrollTop = byId("chat-scroller").scrollHeight;
  }

  function draw() {
    const shown = preferences.chat ? [...messages.values()].sort((a, b) => a.id - b.id) : [];
    const lines = shown.map(({ user_id, name, text }) =>
      el("li", { class: user_id === me?.id ? "own" : "" }, el("strong", {}, name), text),
    );
    update(byId("messages"), ...lines);
    update(byId("mute-chat"), icon(preferences.chat ? "message-circle" : "message-circle-off"));
    byId("mute-chat").setAttribute("aria-pressed", `${!preferences.chat}`);
    const isApart = !table.ownSide && !table.state.outcome;
    const welcome = isApart ? t("The players will see this after the game.") : t("Say hello.");
    byId("chat-title").textContent = isApart ? t("Spectators' chat") : t("Chat");
    byId("chat-hint").textContent = preferences.chat ? welcome : t("The chat is muted.");
    form.hidden = !preferences.chat;
    input.placeholder = me ? t("Write a message") : t("Type your name to chat");
    input.setAttribute("aria-label", input.placeholder);
  }

  function fetchAll() {
    api(path).then(
      (reply) => add(reply.messages),
      () => {}, // the banner already says that the connection is lost
    );
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = input.value;
    input.value = "";
    try {
      if (me) return add([await api(path, { text })]);
      await signInAsGuest(text);
      location.reload();
    } catch (error) {
      input.value ||= text;
      toastError(error);
    }
  });
  connection.socket.on("chat", (/** @type {Message} */ message) => {
    add([message]);
    const isOutOfSight = byId("chat").getBoundingClientRect().top > innerHeight;
    if (isOutOfSight && preferences.chat && message.user_id !== me?.id) {
      toast(`${message.name}: ${message.text.slice(0, 60)}`);
      shortcut.classList.add("unread");
    }
  });
  connection.socket.on("connect", fetchAll);
  table.onState((before) => {
    if (before.status !== table.state.status) fetchAll();
  });
  byId("mute-chat").addEventListener("click", () => prefer("chat", !preferences.chat));
  byId("chat").hidden = false;
  table.draws(draw);
}
