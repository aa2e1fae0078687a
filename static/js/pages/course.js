import { loadRenderer } from "../board/renderers.js";
import { all, byId, draw, enablePage, pageData } from "../dom.js";
import { errand } from "../homework/errand.js";
import { setUpLesson } from "../lessons/lesson.js";
import { openNewGame } from "../lobby/new-game.js";
import { prefer, preferences, recall, remember } from "../preferences.js";
import { me, t } from "../site.js";

const game = `${byId("course").dataset.game}`;
const renderer = await loadRenderer(game);
const starts = pageData("starts");
const sections = all(".lesson");
// Version 0.1 kept the ticks in the browser. They belong to whoever first comes back for them.
const { owner = me?.id, ...earlier } = recall(`lessons-${game}`);
if (Object.keys(earlier).length) remember(`lessons-${game}`, { ...earlier, owner });
const isOwner = !owner || owner === me?.id;
const done = new Set([...pageData("done"), ...(isOwner ? Object.keys(earlier) : [])]);
const [pictures] = /** @type {HTMLInputElement[]} */ (all('[name="pictures"]'));

function drawCourse() {
  for (const image of all("h2 [data-piece]")) {
    image.setAttribute("src", renderer.pieceUrl(`${image.dataset.piece}`));
  }
  if (pictures) pictures.checked = preferences.pieces === "pictures";
  const ticks = sections.map(({ dataset }) => done.has(dataset.lesson));
  for (const [index, link] of all("#contents a").entries()) {
    link.classList.toggle("done", ticks[index]);
  }
  const tally = { done: ticks.filter(Boolean).length, all: ticks.length };
  draw(byId("tally"), t("{done} of {all} done", tally));
}

for (const section of sections) {
  const name = `${section.dataset.lesson}`;
  setUpLesson(section, game, renderer, starts[name], () => {
    done.add(name);
    for (const link of errand ? all(".onward", section) : []) {
      link.hidden = false;
      link.scrollIntoView({ block: "nearest" }); // on a phone it is below the board
    }
    drawCourse();
  });
}

for (const link of all(".onward")) link.setAttribute("href", errand?.next ?? "");
pictures?.addEventListener("change", () =>
  prefer("pieces", pictures.checked ? "pictures" : "brush"),
);
byId("contents").toggleAttribute("open", matchMedia("(min-width: 1000px)").matches);
byId("play").addEventListener("click", () => openNewGame(game, "computer", t("Play the computer")));
addEventListener("preferences", drawCourse);
drawCourse();
enablePage();
