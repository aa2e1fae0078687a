// Keeps a table in step with the server. Messages can be lost, so any doubt is cured by `watch`.
import { byId } from "../dom.js";
import { toast } from "../messages.js";
import { t } from "../site.js";
import { connect, onConnect } from "../socket.js";

/** @import { Pulse, State } from "../wire.js" */
/** @import { Sent, Table } from "./table.js" */

/** @typedef {{ok: true, state: State} | {ok: false, error: string, message: string}} Reply */

const ANSWER_MS = 5000;

export class Connection {
  socket = connect();

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    onConnect(() => this.watch());
    for (const event of ["disconnect", "connect_error"]) {
      // A moment later, so that the banner does not flash as the visitor leaves the page.
      this.socket.on(event, () => setTimeout(() => this.#showBanner(), 500));
    }
    this.socket.on("state", (/** @type {State} */ state) => this.#accept(state));
    this.socket.on("pulse", (/** @type {Pulse} */ pulse) => {
      table.pulse = { ...pulse, at: performance.now() };
      if (pulse.version <= table.state.version) table.heardAt = table.pulse.at;
      table.redraw();
      if (pulse.version > table.state.version) this.watch();
    });
    setInterval(() => {
      if (!table.state.times?.running || !table.isTimeUnknown || document.hidden) return;
      table.redraw();
      this.watch();
    }, 2000);
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.watch();
    });
  }

  /** @param {boolean} history needed only after missing more than one move */
  async watch(history = false) {
    const reply = await this.#ask("watch", { history });
    this.#showBanner();
    if (!reply?.ok) return;
    if (!this.table.accept(reply.state, true)) return void this.watch(true);
    byId("table").toggleAttribute("data-live", true); // tests wait for this
    // Safe to repeat: the server plays a move only at the step that it names.
    if (this.table.sent) this.move(this.table.sent);
  }

  /**
   * Send a command, and say why if it is refused. Resolves to whether it was accepted.
   * @param {object} command
   */
  async act(command) {
    const reply = await this.#ask("act", command);
    if (reply?.ok) this.#accept(reply.state);
    else toast(reply?.message ?? t("The server cannot be reached. Check your connection."));
    return Boolean(reply?.ok);
  }

  /**
   * Send a move. Unanswered, it stays in `table.sent` and goes again after the next `watch`.
   * @param {Sent} sent
   */
  async move(sent) {
    const { table } = this;
    // An illegal try is not sent twice, since a strict room would count two fouls.
    const isKept = table.state.legal.includes(sent.move);
    if (isKept) table.sent = sent;
    table.redraw();
    const reply = await this.#ask("act", { type: "move", ...sent });
    if (reply?.ok) this.#accept(reply.state);
    else if (reply) {
      if (table.sent === sent) table.sent = null;
      table.redraw();
      if (reply.error === "stale-move") this.watch();
      else toast(reply.message);
    } else if (!isKept) toast(t("The server cannot be reached. Check your connection."));
    return Boolean(reply?.ok);
  }

  /** @param {State} state */
  #accept(state) {
    if (!this.table.accept(state)) this.watch(true);
  }

  /**
   * @param {string} event
   * @param {object} payload
   * @returns {Promise<Reply | null>} null if no answer came
   */
  async #ask(event, payload) {
    const { socket } = this;
    if (!socket.connected) return null;
    const asked = socket.id;
    try {
      const message = { id: this.table.state.id, ...payload };
      return await socket.timeout(ANSWER_MS).emitWithAck(event, message);
    } catch {
      // A phone that changed networks can hold a dead connection for a long time.
      if (socket.connected && socket.id === asked) socket.disconnect().connect();
      return null;
    }
  }

  #showBanner() {
    this.table.isConnected = this.socket.connected;
    this.table.redraw();
    byId("offline").hidden = this.socket.connected;
  }
}
