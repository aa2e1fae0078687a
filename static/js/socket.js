import { io } from "/static/vendor/socket.io.js";

/** A connection that keeps trying, and falls back on polling where WebSockets are blocked. */
export function connect() {
  return io({
    transports: ["websocket", "polling"],
    tryAllTransports: true,
    reconnectionDelay: 300,
    reconnectionDelayMax: 2000,
    timeout: 5000,
  });
}
