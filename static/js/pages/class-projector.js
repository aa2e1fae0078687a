// For a screen across the room: the chosen board, or else the open door, or else every board.

import { Board } from "../board/board.js";
import { drawDiagrams } from "../board/diagrams.js";
import { loadRenderer } from "../board/renderers.js";
import { bareView } from "../board/views.js";
import { figure, Room, standing } from "../classroom/room.js";
import { byId, draw, element, enablePage, html, pageData, repeat } from "../dom.js";
import { setUpFullScreen } from "../full-screen.js";
import { games, t } from "../site.js";

/** @import { LiveBoard, OpenDoor } from "../wire.js" */

const room = new Room();
/** @type {Map<string, {frame: HTMLElement, board?: Board}>} by game */
const large = new Map();

/**
 * A whole board, since it marks the last move and slides the pieces.
 * @param {LiveBoard} game
 */
function largeBoard(game) {
  const words = games[game.game];
  const own = large.get(game.game) ?? {
    frame: element(html`<div class="board" data-family=${words.family}></div>`),
  };
  large.set(game.game, own);
  loadRenderer(game.game).then((renderer) => {
    const view = bareView(renderer.geometry, game, game.last_move);
    own.board ??= new Board(own.frame, renderer, words, view, { onMove() {}, onCancel() {} });
    own.board.show(view);
  });
  return html`<div class="wall-board">${figure(game, own.frame)}<p>${standing(game)}</p></div>`;
}

/** @param {OpenDoor} door */
function invitation(door) {
  const names = room.now.pupils.map(
    ({ name, here }) => html`<li class=${here ? "here" : ""}><bdi>${name}</bdi></li>`,
  );
  return html`<div class="wall-door">
    <img src=${room.doorPicture} alt=${t("QR code")}>
    <div>
      <h2>${t("Scan, then tap your own name")}</h2>
      <p>${pageData("address")}</p>
      <code>${door.code.toUpperCase()}</code>
      <ul>${names}</ul>
    </div>
  </div>`;
}

/** @param {LiveBoard[]} boards */
function grid(boards) {
  if (boards.length === 0) return html`<h2>${t("No game is being played.")}</h2>`;
  // The number of columns at which the boards are largest, with room for two names.
  const { clientWidth, clientHeight } = byId("wall");
  /** @param {number} columns */
  const widthAt = (columns) =>
    Math.min(
      clientWidth / columns - 12,
      (clientHeight / Math.ceil(boards.length / columns) - 56) * 0.84,
    );
  const width = Math.max(60, ...boards.map((_, index) => widthAt(index + 1)));
  /** @param {LiveBoard} game */
  const cell = (game) => html`<li style="width: ${Math.floor(width)}px">${figure(game)}</li>`;
  return html`<ul class="wall-boards">${repeat(boards, ({ id }) => id, cell)}</ul>`;
}

function show() {
  const { boards, projected, door } = room.now;
  const chosen = boards.find(({ id }) => id === projected);
  const isPlaying = boards.some(({ outcome }) => !outcome);
  const rest = () => (door && !isPlaying ? invitation(door) : grid(boards));
  draw(byId("wall"), chosen ? largeBoard(chosen) : rest());
  drawDiagrams();
}

setUpFullScreen(byId("main"));

addEventListener("resize", show);
room.draws(show);
room.follow();
enablePage();
