// The site's name, the engines, the disk, recent errors, and Stop.

import { api } from "../api.js";
import { momentText } from "../describe.js";
import { byId, draw, html, moveFocus, repeat } from "../dom.js";
import { attempt, LEAVING, onPress, onSubmit } from "../forms.js";
import { confirm } from "../messages.js";
import { games, me, t } from "../site.js";
import { connect } from "../socket.js";
import { overview } from "./overview.js";
import { list, sizeText } from "./words.js";

/** @import { EngineState, HostOverview, LoggedError } from "../wire.js" */

const LOW_BYTES = 500e6;

/**
 * @param {string} term
 * @param {unknown} value
 */
function fact(term, value) {
  return html`<dt>${term}</dt><dd>${value}</dd>`;
}

/** @param {EngineState} engine */
function engineFact({ game, ours, status, cause }) {
  const states = {
    unused: t("Starts when someone needs it"),
    starting: t("Starting. The first time takes a few minutes."),
    running: t("Ready"),
    resting: t("Ready"),
    failed: t("Did not start"),
  };
  const name = ours ? games[game].name : `${games[game].name} · ${t("Analysis")}`;
  return fact(name, html`${states[status]}<small>${cause}</small>`);
}

/** @param {LoggedError} error */
function errorRow({ at, text, details, times }) {
  return html`<li><div>${text}<small>${momentText(at)}${times > 1 ? ` · ×${times}` : ""}</small>
    ${details ? html`<details><summary>${t("Details")}</summary><pre>${details}</pre></details>` : null}
  </div></li>`;
}

/**
 * What the host should know, whichever part of the page is open.
 * @param {HostOverview} now
 */
function trouble({ free_bytes, has_backup_failed, engines }) {
  return [
    free_bytes !== null && free_bytes < LOW_BYTES && t("The disk is nearly full."),
    has_backup_failed && t("Today's backup failed."),
    engines.some(({ status }) => status === "failed") && t("An engine did not start."),
  ].filter(Boolean);
}

function drawState() {
  const { now } = overview;
  const counts = { people: now.people_here, games: now.games_in_play };
  draw(byId("activity"), t("People here: {people} · Games in play: {games}", counts));
  byId("trouble").hidden = trouble(now).length === 0;
  draw(byId("trouble"), [...trouble(now), t("See “Site” for the details.")].join(" "));
  draw(byId("engines"), now.engines.map(engineFact));
  draw(
    byId("disk"),
    fact(t("People and games"), sizeText(now.data_bytes)),
    fact(t("Backups"), sizeText(now.backup_bytes)),
    now.free_bytes === null ? null : fact(t("Free on the disk"), sizeText(now.free_bytes)),
  );
  const none = now.errors.length === 0 && t("Nothing has gone wrong since the server started.");
  draw(
    byId("errors"),
    list(
      repeat(now.errors, ({ text }) => text, errorRow),
      none,
    ),
  );
}

async function stop() {
  const question = t(
    "Stop the site for everyone? Games in play: {games}. They carry on when you start it again.",
    { games: overview.now.games_in_play },
  );
  if (!(await confirm(question, t("Stop Kỳ Quán")))) return;
  await api("host/stop", {});
  overview.isPaused = byId("host").hidden = true;
  if (me) connect().disconnect();
  byId("stopped").hidden = false;
  moveFocus(byId("stopped"));
}

export function setUpServer() {
  overview.draws(drawState);
  onPress(byId("server"), () => attempt(byId("server"), stop));
  onSubmit(byId("naming", HTMLFormElement), async ({ name }) => {
    await overview.change({ name });
    location.reload(); // for the header and the title
    await LEAVING;
  });
}
