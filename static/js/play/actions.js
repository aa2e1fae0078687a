// The status under the board and its buttons, and the tab's title.

import { api } from "../api.js";
import { playNextLevel } from "../computer/opponent.js";
import { other } from "../describe.js";
import { byId, draw, html, icon, repeat } from "../dom.js";
import { onPress } from "../forms.js";
import { confirm, toastError } from "../messages.js";
import { siteName, t } from "../site.js";
import { waiting } from "../waiting.js";
import { seekLike } from "./pairing.js";
import { situationOf } from "./situation.js";
import { slowActions, slowSituation } from "./slow.js";

/** @import { Connection } from "./connection.js" */
/** @import { Table } from "./table.js" */

/** @typedef {{label: string, symbol: string, look: string, run(): unknown, isOff?(): boolean}} Action */
/** @typedef {keyof ReturnType<typeof actionsFor>} ActionName */

/**
 * @param {Table} table
 * @param {Connection} connection
 */
export function setUpActions(table, connection) {
  const patience = { choseToWait: false };
  const actions = actionsFor(table, connection, patience);

  let isBusy = false; // until the server answers, or Take back would be sent twice
  onPress(byId("actions"), async (name) => {
    if (isBusy) return;
    isBusy = true;
    await actions[/** @type {ActionName} */ (name)].run();
    isBusy = false;
  });

  /** @param {ActionName} name */
  function button(name) {
    /** @type {Action} */
    const { label, symbol, look, isOff } = actions[name];
    return html`<button value=${name} class=${look}
      ?disabled=${isOff?.()}>${symbol && icon(symbol)}${label}</button>`;
  }

  table.draws(() => {
    if (table.state.status === "open") return;
    if (table.ownSide && !table.awayFor(other(table.ownSide))) patience.choseToWait = false;
    const usual = situationOf(table, patience.choseToWait);
    const { headline, detail, countdown, tone, actions: names } = slowSituation(table, usual);
    byId("status").className = `status ${tone}`;
    draw(
      byId("status"),
      html`<strong>${headline}</strong>`,
      detail ? html`<small>${detail}<span aria-hidden="true">${countdown}</span></small>` : null,
    );
    waiting.setTitle(`${headline} · ${siteName}`);
    // By name, so that the focus never stays on a button that has become another.
    draw(
      byId("actions"),
      repeat(names, (name) => name, button),
    );
  });

  if (table.state.days) waiting.draws(() => table.redraw());

  // An absence counts up by itself.
  setInterval(() => {
    if (table.awayFor("first") || table.awayFor("second")) table.redraw();
  }, 1000);
}

/**
 * @param {Table} table
 * @param {Connection} connection
 * @param {{choseToWait: boolean}} patience
 */
function actionsFor(table, connection, patience) {
  /**
   * @param {string} type
   * @param {string} [what]
   */
  const sends = (type, what) => () => connection.act({ type, what });
  /** @param {string} what */
  const isPending = (what) => table.state.offers.some((offer) => offer.what === what);
  /** @param {boolean} choice */
  const waits = (choice) => () => {
    patience.choseToWait = choice;
    table.redraw();
  };

  async function resign() {
    const side = table.words.sides[table.state.turn];
    const question = table.ownSide ? t("Resign this game?") : t("Does {side} resign?", { side });
    if (await confirm(question, t("Resign"))) connection.act({ type: "resign" });
  }

  async function offerDraw() {
    // On one screen nobody else is asked, so a slip of the finger would end the game.
    if (table.ownSide || (await confirm(t("Do you both agree to a draw?"), t("Draw")))) {
      connection.act({ type: "offer", what: "draw" });
    }
  }

  let isAskingForHint = false;
  /** It may take long, and so does not hold up the other buttons. */
  function hint() {
    if (isAskingForHint) return;
    isAskingForHint = true;
    api(`games/${table.state.id}/hint`, {})
      .catch(toastError)
      .then((found) => {
        [table.hint, isAskingForHint] = [found, false];
        table.lookAt(table.state.plies);
      });
  }

  function newOpponent() {
    seekLike(table.state).then(({ id }) => location.assign(`/g/${id}`), toastError);
  }

  function stay() {
    table.isLeaving = false;
    table.redraw();
  }

  const accept = { label: t("Accept"), symbol: "check", look: "primary sudden" };
  const decline = { label: t("Decline"), symbol: "x", look: "sudden" };
  const plain = { symbol: "", look: "" };
  const hasNotMoved = () => table.state.plies < (table.ownSide === table.state.turn ? 2 : 1);
  return {
    ...slowActions(table, connection),
    hint: { ...tool(t("Hint"), "lightbulb", hint), isOff: () => !table.isOwnTurn },
    takeback: {
      ...tool(t("Take back"), "undo-2", sends("offer", "takeback")),
      isOff: () => hasNotMoved() || isPending("takeback"),
    },
    draw: { ...tool(t("Offer a draw"), "handshake", offerDraw), isOff: () => isPending("draw") },
    resign: tool(t("Resign"), "flag", resign),
    abort: tool(t("Abort"), "ban", sends("abort")),
    acceptDraw: { ...accept, run: sends("accept", "draw") },
    declineDraw: { ...decline, run: sends("decline", "draw") },
    acceptTakeback: { ...accept, run: sends("accept", "takeback") },
    declineTakeback: { ...decline, run: sends("decline", "takeback") },
    acceptRematch: { ...accept, run: sends("accept", "rematch") },
    declineRematch: { ...decline, run: sends("decline", "rematch") },
    withdrawRematch: { ...decline, label: t("Withdraw"), run: sends("decline", "rematch") },
    rematch: {
      label: t("Rematch"),
      symbol: "repeat",
      look: "primary",
      run: sends("offer", "rematch"),
    },
    nextGame: {
      label: t("Go to the rematch"),
      symbol: "repeat",
      look: "primary",
      run: () => location.assign(`/g/${table.state.rematch_id}`),
    },
    newGame: { label: t("New game"), symbol: "house", look: "", run: () => location.assign("/") },
    nextLevel: {
      get label() {
        return t("Try level {level}", { level: table.nextLevel?.level ?? "" });
      },
      symbol: "bot",
      look: "sudden",
      run: () => playNextLevel(table),
    },
    newOpponent: { label: t("New opponent"), symbol: "zap", look: "", run: newOpponent },
    review: {
      label: t("Review"),
      symbol: "chart-spline",
      look: "",
      run: () => location.assign(`/g/${table.state.id}/review`),
    },
    standings: {
      label: t("Standings"),
      symbol: "medal",
      look: "primary",
      run: () => location.assign(`/t/${table.state.tournament_id}`),
    },
    stay: { ...plain, label: t("Stay here"), run: stay },
    claimWin: {
      ...plain,
      label: t("Claim the win"),
      look: "primary sudden",
      run: sends("claim", "win"),
    },
    claimDraw: { ...plain, label: t("Call a draw"), look: "sudden", run: sends("claim", "draw") },
    wait: { ...plain, label: t("Wait"), run: waits(true) },
    stopWaiting: tool(t("Stop waiting"), "x", waits(false)),
  };
}

/**
 * @param {string} label
 * @param {string} symbol
 * @param {() => unknown} run
 */
function tool(label, symbol, run) {
  return { label, symbol, look: "tool", run };
}
