import { Details } from "../classes/details.js";
import { byId, draw, enablePage, field, html, icon, repeat } from "../dom.js";
import { attempt, formDialog, onPress, onSubmit } from "../forms.js";
import { confirm, toast } from "../messages.js";
import { nameListDialog } from "../name-list/dialog.js";
import { t } from "../site.js";

/** @import { PupilDetails } from "../wire.js" */

const details = new Details();
const { form, open, close } = formDialog("pupil");
let editedId = 0;

const edited = () => details.group.pupils.find(({ id }) => id === editedId);

/** @param {PupilDetails} pupil */
function edit(pupil) {
  editedId = pupil.id;
  field(form, "pupil").value = pupil.name;
  field(form, "level").value = `${pupil.level}`;
  field(form, "to").value = details.group.id;
  field(form, "may_keep").checked = pupil.may_keep;
  byId("own-card", HTMLAnchorElement).search = `?pupil=${pupil.id}`;
  details.redraw();
  open();
}

/** @param {PupilDetails} pupil */
function row(pupil) {
  const { id, label: name, level } = pupil;
  return html`<li>
    <a href="/players/${id}"><bdi>${name}</bdi></a>
    <small>${t("Level {level}", { level })}</small>
    <button type="button" class="icon-button" aria-label=${t("Change {name}", { name })}
      @click=${() => edit(pupil)}>${icon("pencil")}</button>
  </li>`;
}

details.draws(() => {
  const { pupils } = details.group;
  draw(byId("count"), t("Pupils: {count}", { count: pupils.length }));
  draw(
    byId("pupils"),
    repeat(pupils, ({ id }) => id, row),
  );
  draw(byId("code"), edited()?.code.toUpperCase());
  byId("cards").hidden = pupils.length === 0;
});

onSubmit(form, async ({ pupil: name, level, to, may_keep }) => {
  const path = `pupils/${editedId}`;
  await details.change(path, { name, level: Number(level), may_keep: Boolean(may_keep) });
  if (to !== details.group.id) {
    await details.change(`${path}/move`, { to });
    toast(t("{name} has moved, and keeps the same card.", { name }));
  }
  close();
});

onPress(byId("pupil-actions"), (action) =>
  attempt(form, async () => {
    const name = `${edited()?.label}`;
    const [question, yes] =
      action === "card"
        ? [
            t("The old card will stop working, and {name} will be signed out everywhere.", {
              name,
            }),
            t("New card"),
          ]
        : [t("Remove {name} for good, with all their progress?", { name }), t("Remove")];
    if (!(await confirm(question, yes))) return;
    await details.change(`pupils/${editedId}/${action}`);
    if (action === "remove") close();
  }),
);

const addPupils = nameListDialog({
  present: () => details.group.pupils.map(({ name }) => name),
  add: (people, key) => details.change("pupils", { pupils: people.map(({ name }) => name), key }),
});
byId("add-pupils").addEventListener("click", addPupils);

enablePage();
if (location.hash === "#add") {
  history.replaceState(null, "", location.pathname);
  addPupils();
}
