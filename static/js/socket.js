import { io } from "/static/vendor/socket.io.js";
import { toast } from "./messages.js";

/** @type {ReturnType<typeof io> | undefined} */
let shared;

/** The page's one connection. */
export function connect() {
  shared ??= open();
  return shared;
}

/** @param {() => unknown} listener called after each connect, and soon if there has been one */
export function onConnect(listener) {
  if (connect().connected) queueMicrotask(listener);
  connect().on("connect", listener);
}

/** It keeps trying, and falls back on polling where WebSockets are blocked. */
function open() {
  const socket = io({
    transports: ["websocket", "polling"],
    tryAllTransports: true,
    reconnectionDelay: 300,
    reconnectionDelayMax: 2000,
    timeout: 5000,
  });
  // The server ends a socket when its sign-in is revoked, so the page is out of date too.
  socket.on("disconnect", (reason) => {
    if (reason === "io server disconnect") setTimeout(() => location.reload(), 1000);
  });
  // Socket.IO tries again by itself, except after a refusal.
  socket.on("connect_error", (error) => {
    if (socket.active) return;
    toast(error.message);
    setTimeout(() => socket.connect(), 3000);
  });
  return socket;
}
