import { byId, enablePage, pageData } from "../dom.js";
import { showGames } from "../game-card.js";

showGames(byId("games"), pageData("list"));

enablePage();
