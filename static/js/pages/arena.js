import { setUpDesk } from "../arena/desk.js";
import { ArenaFeed } from "../arena/feed.js";
import { setUpHeading } from "../arena/heading.js";
import { setUpOwnCard } from "../arena/own-card.js";
import { standingsTable } from "../arena/standings.js";
import { copyField } from "../clipboard.js";
import { byId, draw, enablePage, pageData } from "../dom.js";
import { me } from "../site.js";

const feed = new ArenaFeed(pageData("arena"));
const canEdit = feed.arena.organiser_id === me?.id;

setUpHeading(feed);
setUpOwnCard(feed);
if (canEdit) setUpDesk(feed);
feed.draws(() => {
  const { arena } = feed;
  const rows = canEdit ? [...arena.standings, ...arena.removed] : arena.standings;
  draw(byId("standings"), standingsTable(arena, rows, { canEdit }));
  byId("nobody").hidden = rows.length > 0;
  byId("downloads").hidden = arena.status === "open";
  feed.goToNewBoard();
});
byId("copy").onclick = () => copyField(byId("link", HTMLInputElement), byId("copy"));

feed.follow();
enablePage();
