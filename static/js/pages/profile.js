import { byId, enablePage, pageData } from "../dom.js";
import { showGames } from "../game-card.js";

const lists = pageData("lists");
showGames(byId("unfinished"), lists.unfinished);
showGames(byId("finished"), lists.finished);

const filters = byId("filters", HTMLFormElement);
filters.addEventListener("change", () => filters.submit());

enablePage();
