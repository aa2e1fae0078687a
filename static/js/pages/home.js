import { drawDiagrams } from "../board/diagrams.js";
import { all, byId, enablePage, pageData } from "../dom.js";
import { showGames } from "../game-card.js";
import { openNewGame } from "../lobby/new-game.js";
import { roomCard } from "../lobby/room-card.js";
import { recall, remember } from "../preferences.js";
import { connect } from "../socket.js";

/** @import { Summary } from "../types.js" */

const choices = /** @type {HTMLInputElement[]} */ (all("#game-choice input"));
for (const choice of choices) {
  choice.checked ||= choice.value === recall("home").game;
  choice.addEventListener("change", () => remember("home", { game: choice.value }));
}

drawDiagrams();

for (const button of all("[data-mode]")) {
  button.addEventListener("click", () => {
    const game = `${choices.find((choice) => choice.checked)?.value}`;
    openNewGame(game, `${button.dataset.mode}`, `${button.dataset.title}`);
  });
}

/** @param {{rooms: Summary[], games: Summary[]}} lists */
function showLobby({ rooms, games }) {
  showGames(byId("rooms"), rooms, roomCard);
  showGames(byId("games"), games);
}

const lists = pageData("lists");
showGames(byId("own"), lists.own);
showLobby(lists);

const socket = connect();
socket.on("connect", () => socket.emit("lobby", {}, showLobby));
socket.on("lobby", showLobby);

enablePage();
