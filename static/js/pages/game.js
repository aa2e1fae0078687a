import { setUpExport } from "../archive/export.js";
import { loadRenderer } from "../board/renderers.js";
import { setUpComputer } from "../computer/opponent.js";
import { enablePage, pageData } from "../dom.js";
import { setUpActions } from "../play/actions.js";
import { setUpAnnouncer } from "../play/announcer.js";
import { setUpChat } from "../play/chat.js";
import { Connection } from "../play/connection.js";
import { setUpMoves } from "../play/moves.js";
import { setUpBoard } from "../play/moving.js";
import { setUpNotes } from "../play/notes.js";
import { setUpPlayers } from "../play/players.js";
import { setUpSpeech } from "../play/speech.js";
import { Table } from "../play/table.js";
import { setUpTerms } from "../play/terms.js";
import { setUpTournament } from "../play/tournament.js";
import { keepUnsentMove } from "../play/unsent.js";
import { setUpWaitingRoom } from "../play/waiting-room.js";

const table = new Table(pageData("state"));
const renderer = await loadRenderer(table.state.game);
keepUnsentMove(table);
const connection = new Connection(table);

setUpWaitingRoom(table, connection);
setUpAnnouncer(table);
setUpSpeech(table, renderer);
setUpBoard(table, connection, renderer);
setUpPlayers(table, renderer);
setUpActions(table, connection);
setUpMoves(table, renderer);
setUpTerms(table);
setUpNotes(table);
setUpComputer(table);
setUpTournament(table);
setUpChat(table, connection);
setUpExport(table.state.game, renderer, () => ({
  fen: table.history[table.shownPly].fen,
  flipped: table.nearSide === "second",
}));

table.onState((before) => {
  const { rematch_id } = table.state;
  if (rematch_id && !before.rematch_id && table.ownSides.length)
    location.assign(`/g/${rematch_id}`);
});

enablePage();
