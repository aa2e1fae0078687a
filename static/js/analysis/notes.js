// Changing the move that is shown: its comment and mark, promoting it, and deleting it.
import { all, byId, draw } from "../dom.js";
import { confirm } from "../messages.js";
import { t } from "../site.js";
import { moveText } from "./move-tree.js";

/** @import { Study } from "./study.js" */

/** @param {Study} study */
export function setUpNotes(study) {
  const comment = byId("comment", HTMLTextAreaElement);
  comment.addEventListener("input", () => {
    study.current.comment = comment.value;
    study.redraw();
  });

  const marks = new Map(all("#glyphs button").map((b) => [Number(b.getAttribute("value")), b]));
  for (const [glyph, button] of marks) {
    button.addEventListener("click", () => {
      const { glyphs } = study.current;
      const others = glyphs.filter((each) => !marks.has(each));
      study.current.glyphs = glyphs.includes(glyph) ? others : [glyph, ...others];
      study.redraw();
    });
  }

  byId("promote").addEventListener("click", () => {
    study.current.branch?.promote();
    study.redraw();
  });

  byId("cut").addEventListener("click", async () => {
    const step = study.current;
    const question = t("Delete {move} and all that follows?", { move: moveText(study.game, step) });
    const isSlight = step.children.length === 0 && !step.comment;
    if (!step.parent || !(isSlight || (await confirm(question, t("Delete"))))) return;
    step.remove();
    study.current = step.parent;
    study.redraw();
  });

  study.draws(() => {
    const { current } = study;
    draw(byId("notes-title"), moveText(study.game, current) || t("Before the first move"));
    if (comment.value !== current.comment) comment.value = current.comment;
    for (const [glyph, button] of marks) {
      button.setAttribute("aria-pressed", `${current.glyphs.includes(glyph)}`);
      button.toggleAttribute("disabled", !current.parent);
    }
    byId("promote").toggleAttribute("disabled", !current.branch);
    byId("cut").toggleAttribute("disabled", !current.parent);
  });
}
