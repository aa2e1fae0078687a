import { api, Refusal } from "../api.js";
import { byId, draw, enablePage, field, pageData } from "../dom.js";
import { attempt, formDialog, onPress, onSubmit } from "../forms.js";
import { gridOf } from "../homework/grid.js";
import { showPlayed } from "../homework/played.js";
import { totalsOf } from "../homework/totals.js";
import { confirm, toastError } from "../messages.js";
import { ask, poll } from "../polling.js";
import { t } from "../site.js";

/** @import { AssignmentView, ClassProgress } from "../wire.js" */

const PAUSE_MS = 2000;

const { class_id: classId, page, first } = pageData("progress");
/** @type {ClassProgress} */
let progress = first;
let asked = 0;

function show() {
  const { assignments, pupils } = progress;
  byId("no-homework").hidden = assignments.length > 0;
  byId("legend").hidden = assignments.length === 0;
  draw(byId("totals"), totalsOf(progress));
  draw(
    byId("grids"),
    assignments.map((each, index) => gridOf(each, index, pupils)),
  );
}

async function refresh() {
  const ticket = ++asked;
  try {
    const reply = await ask(`classes/${classId}/progress?page=${page}`);
    byId("offline").hidden = true;
    if (ticket !== asked) return;
    progress = reply;
    show();
  } catch (error) {
    if (error instanceof Refusal && error.status < 500) location.reload(); // which says why
    byId("offline").hidden = false;
  }
}

const changing = formDialog("change");
let changedId = "";

/** @param {AssignmentView} assignment */
function offerChange({ id, title, due }) {
  changedId = id;
  field(changing.form, "title").value = title;
  field(changing.form, "due").value = due;
  changing.open();
}

/**
 * @param {string} path
 * @param {object} body
 */
async function change(path, body) {
  await api(`homework/${changedId}${path}`, body);
  changing.close();
  await refresh();
}

onSubmit(changing.form, (fields) => change("", fields));
byId("delete").onclick = async () => {
  const question = t("Delete this homework, with its marks and stars?");
  if (await confirm(question, t("Delete"))) attempt(changing.form, () => change("/delete", {}));
};
onPress(byId("grids"), (value) => {
  const [what, index, pupilId, number] = value.split(" ");
  const assignment = progress.assignments[Number(index)];
  const pupil = progress.pupils.find(({ id }) => id === Number(pupilId));
  if (what === "change") offerChange(assignment);
  else if (pupil) showPlayed(assignment, Number(number), pupil).catch(toastError);
});
byId("print").onclick = () => print();

show();
poll(refresh, PAUSE_MS);
enablePage();
