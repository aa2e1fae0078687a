// Asks the server's engine about the position on the board, for as long as someone is looking.
import { all, byId } from "../dom.js";
import { notationFor, prefer, preferences } from "../preferences.js";
import { t } from "../site.js";
import { connect, onConnect } from "../socket.js";
import { showAnswer } from "./lines.js";

/** @import { Answer, Stopped } from "../wire.js" */
/** @import { Study } from "./study.js" */

const SETTLE_MS = 200; // positions that are only stepped through are not searched
const MOST_REMEMBERED = 500;

/** @param {Study} study */
export function setUpEngine(study) {
  const [toggle] = /** @type {HTMLInputElement[]} */ (all('[name="engine"]'));
  // An annotated record is for reading, and the engine would give its answers away.
  const preference = study.origin.record ? "engineInRecords" : "engine";
  toggle.checked = preferences[preference] ?? !study.origin.record;

  const socket = connect();
  /** @type {Map<string, Answer>} */
  const answers = new Map();
  let [ticket, timer] = [0, 0];
  /** @type {string | null} */
  let asked = null;

  function question() {
    const { game, current, origin } = study;
    return { game, ...current.place, notation: notationFor(game), id: origin.id };
  }

  function follow() {
    const { legal, outcome } = study.current.position;
    const isWanted = toggle.checked && !document.hidden && legal.length > 0 && !outcome;
    const key = isWanted ? JSON.stringify(question()) : "";
    if (key === asked) return;
    asked = key;
    ticket += 1;
    clearTimeout(timer);
    if (socket.connected) socket.emit("stop-analysing");
    const known = key ? (answers.get(key) ?? { depth: 0, lines: [], done: false }) : null;
    showAnswer(study, known, toggle.checked);
    if (known && !known.done) timer = setTimeout(ask, SETTLE_MS);
  }

  function ask(deeper = false) {
    const own = ++ticket;
    if (!socket.connected) return;
    socket.emit("analyse", { ...question(), ticket, deeper }, (/** @type {any} */ reply) => {
      if (!reply.ok) hear({ ...reply, ticket: own });
    });
  }

  /** @param {Answer & Partial<Stopped>} news */
  function hear(news) {
    if (news.ticket !== ticket || !asked) return;
    if (news.message) {
      answers.clear();
      return showAnswer(study, { ...news, depth: 0, lines: [], done: true }, true);
    }
    const known = answers.get(asked);
    const answer = known && known.depth > news.depth ? { ...known, done: news.done } : news;
    if (answers.size >= MOST_REMEMBERED) answers.clear();
    if (answer.lines.length > 0) answers.set(asked, answer);
    showAnswer(study, answer, true);
  }

  function askAfresh() {
    asked = null;
    follow();
  }

  socket.on("lines", hear);
  onConnect(askAfresh);
  for (const event of ["disconnect", "connect_error"]) {
    socket.on(event, () => {
      const message = t("Connection lost. Reconnecting…");
      if (asked) showAnswer(study, { depth: 0, lines: [], done: false, message }, true);
    });
  }
  byId("deeper").addEventListener("click", () => {
    const known = answers.get(`${asked}`);
    showAnswer(study, { depth: 0, lines: [], ...known, done: false }, true);
    ask(Boolean(known));
  });
  toggle.addEventListener("change", () => {
    asked = null;
    prefer(preference, toggle.checked);
    follow();
  });
  document.addEventListener("visibilitychange", follow);
  study.draws((change) => change !== "look" && follow());
}
