import { loadRenderer } from "../board/renderers.js";
import { all, byId, enablePage, pageData, update } from "../dom.js";
import { setUpLesson } from "../lessons/lesson.js";
import { openNewGame } from "../lobby/new-game.js";
import { prefer, preferences, recall, remember } from "../preferences.js";
import { t } from "../site.js";

const game = `${byId("course").dataset.game}`;
const renderer = await loadRenderer(game);
const starts = pageData("starts");
const sections = all(".lesson");
const done = recall(`lessons-${game}`);
const [pictures] = /** @type {HTMLInputElement[]} */ (all('[name="pictures"]'));

function draw() {
  for (const image of all("h2 [data-piece]")) {
    image.setAttribute("src", renderer.pieceUrl(`${image.dataset.piece}`));
  }
  if (pictures) pictures.checked = preferences.pieces === "pictures";
  const ticks = sections.map(({ dataset }) => Boolean(done[`${dataset.lesson}`]));
  for (const [index, link] of all("#contents a").entries()) {
    link.classList.toggle("done", ticks[index]);
  }
  const tally = { done: ticks.filter(Boolean).length, all: ticks.length };
  update(byId("tally"), t("{done} of {all} done", tally));
}

for (const section of sections) {
  const name = `${section.dataset.lesson}`;
  setUpLesson(section, game, renderer, starts[name], () => {
    done[name] = true;
    remember(`lessons-${game}`, done);
    draw();
  });
}

pictures?.addEventListener("change", () =>
  prefer("pieces", pictures.checked ? "pictures" : "brush"),
);
byId("contents").toggleAttribute("open", matchMedia("(min-width: 1000px)").matches);
byId("play").addEventListener("click", () => openNewGame(game, "computer", t("Play the computer")));
addEventListener("preferences", draw);
draw();
enablePage();
