import { drawDiagrams } from "../board/diagrams.js";
import { isOnOneScreen } from "../describe.js";
import { all, byId, enablePage, pageData } from "../dom.js";
import { showGames } from "../game-card.js";
import { openNewGame } from "../lobby/new-game.js";
import { roomCard } from "../lobby/room-card.js";
import { ask, poll } from "../polling.js";
import { recall, remember } from "../preferences.js";
import { games, me } from "../site.js";
import { connect, onConnect } from "../socket.js";

/** @import { Lobby, OwnGames, Summary } from "../wire.js" */

const choices = /** @type {HTMLInputElement[]} */ (all("#game-choice input"));
for (const choice of choices) {
  choice.checked ||= choice.value === recall("home").game;
  choice.addEventListener("change", () => {
    remember("home", { game: choice.value });
    showWays();
  });
}

const chosenGame = () => `${choices.find((choice) => choice.checked)?.value}`;
function showWays() {
  all('[data-mode="computer"]')[0].hidden = !games[chosenGame()].has_engine;
  for (const about of all("[data-about]")) about.hidden = about.dataset.about !== chosenGame();
}
showWays();

drawDiagrams();

for (const button of all("[data-mode]")) {
  button.addEventListener("click", () => {
    openNewGame(chosenGame(), `${button.dataset.mode}`, `${button.dataset.title}`);
  });
}

/** @param {Lobby} lobby */
function showLobby({ rooms, games }) {
  showGames(byId("rooms"), rooms, roomCard);
  showGames(byId("games"), games);
  byId("all-games").hidden = games.length < Number(byId("all-games").dataset.from);
}

/** @param {OwnGames} mine */
function showOwnGames({ own, ended }) {
  /** @param {Summary} game */
  const isMyTurn = (game) =>
    game.status === "playing" && !isOnOneScreen(game) && game.seats[game.turn]?.user_id === me?.id;
  showGames(byId("my-turn"), own.filter(isMyTurn));
  showGames(
    byId("own"),
    own.filter((game) => !isMyTurn(game)),
  );
  showGames(byId("ended"), ended);
}

const lists = pageData("lists");
showOwnGames(lists.mine);
showLobby(lists.lobby);

let asked = 0;
async function refreshOwnGames() {
  const ticket = ++asked;
  const reply = me && !document.hidden && (await ask("my-games").catch(() => null));
  if (reply && ticket === asked) showOwnGames(reply);
}
// No news comes of a live game that is open on another device.
poll(refreshOwnGames, 10_000);

const socket = connect();
onConnect(() => socket.emit("lobby", {}, showLobby));
socket.on("lobby", showLobby);
for (const news of ["my-games", "my-turn"]) socket.on(news, refreshOwnGames);
onConnect(refreshOwnGames);

enablePage();
