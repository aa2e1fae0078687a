import { copyField } from "../clipboard.js";
import { byId, enablePage, pageData } from "../dom.js";
import { me } from "../site.js";
import { setUpBoardDialog } from "../tournament/board-dialog.js";
import { showConnection } from "../tournament/controls.js";
import { setUpDesk } from "../tournament/desk.js";
import { Feed } from "../tournament/feed.js";
import { setUpHelpersDialog } from "../tournament/helpers-dialog.js";
import { setUpJoining } from "../tournament/joining.js";
import { goToNewBoard } from "../tournament/own-board.js";
import { setUpOwnCard } from "../tournament/own-card.js";
import { setUpPairingDialog } from "../tournament/pairing-dialog.js";
import { setUpRankingDialog } from "../tournament/ranking-dialog.js";
import { setUpRoster } from "../tournament/roster.js";
import { setUpSectionsDialog } from "../tournament/sections-dialog.js";
import { setUpTabs } from "../tournament/tabs.js";
import { setUpSums } from "../tournament/tiebreaks.js";
import { progressText, termsText } from "../tournament/words.js";

const loaded = pageData("event");
const feed = new Feed(loaded, { withGames: loaded.organiser_id === me?.id });

feed.draws(() => {
  const { event } = feed;
  byId("event-name").textContent = event.name;
  byId("event-terms").textContent = termsText(event);
  byId("event-progress").textContent = progressText(event);
  byId("invitation").hidden = event.status === "over";
  byId("results.csv").hidden = byId("games.pgn").hidden = event.rounds.length === 0;
  const { section, title } = feed.part;
  const trf = byId("tournament.trf", HTMLAnchorElement);
  trf.hidden = Boolean(event.sections.length && !section);
  trf.search = section ? `section=${section}` : "";
  byId("trf-section").textContent = title;
  goToNewBoard(event);
});
showConnection(feed);
setUpJoining(feed);
setUpOwnCard(feed);
setUpTabs(feed);
setUpSums(feed);
setUpBoardDialog(feed); // anyone may be made a helper while the page is open
if (feed.isOrganiser) {
  setUpDesk(feed);
  setUpPairingDialog(feed);
  setUpSectionsDialog(feed);
  setUpRankingDialog(feed);
  setUpHelpersDialog(feed);
  setUpRoster(feed);
}
byId("copy").addEventListener("click", () => {
  copyField(byId("link", HTMLInputElement), byId("copy"));
});
byId("open-downloads").addEventListener("click", () => {
  byId("downloads", HTMLDialogElement).showModal();
});

feed.follow();
enablePage();
