import { byId, draw, enablePage, pageData } from "../dom.js";
import { showGames } from "../game-card.js";
import { toastError } from "../messages.js";
import { showOpenings } from "../people/openings.js";
import { actions, statusLine } from "../people/person.js";

/** @import { Person } from "../wire.js" */

const lists = pageData("lists");
showGames(byId("unfinished"), lists.unfinished);
showGames(byId("finished"), lists.finished);

const filters = byId("filters", HTMLFormElement);
filters.addEventListener("change", () => filters.submit());

/** @param {Person} person */
function showPerson(person) {
  draw(byId("presence"), statusLine(person));
  draw(byId("relating"), actions(person, showPerson, true));
}

const player = pageData("player");
if (player.person) showPerson(player.person);
showOpenings(player.id).catch(toastError);

enablePage();
