import { api } from "../api.js";
import { Details } from "../classes/details.js";
import { forgetLastPerson } from "../classes/device.js";
import { byId, draw, enablePage, field, html, icon } from "../dom.js";
import { attempt, formDialog, LEAVING, onPress, onSubmit } from "../forms.js";
import { confirm, toast } from "../messages.js";
import { me, t } from "../site.js";

/** @import { Named } from "../wire.js" */

const details = new Details();
const path = `classes/${details.group.id}`;
const choices = byId("choices", HTMLFormElement);
const staff = byId("staff", HTMLFormElement);

/** @param {string} address */
async function leaveFor(address) {
  location.replace(address);
  await LEAVING;
}

/** @param {Named} teacher */
async function remove({ id, name }) {
  if (!(await confirm(t("Take {name} off this class?", { name }), t("Remove")))) return;
  if (id !== me?.id) return details.change("teachers", { remove: id });
  await api(`${path}/teachers`, { remove: id });
  await leaveFor("/classes");
}

details.draws(() => {
  const { name, teachers, has_tablets } = details.group;
  /** @param {Named} teacher */
  const row = (teacher) => html`<li>
    <bdi>${teacher.name}</bdi>
    <button type="button" class="icon-button" ?hidden=${teachers.length === 1}
      aria-label=${t("Take {name} off this class?", { name: teacher.name })}
      @click=${() => attempt(staff, () => remove(teacher))}>${icon("x")}</button>
  </li>`;
  draw(byId("class-name"), name);
  draw(byId("teachers"), teachers.map(row));
  byId("forget-tablets").hidden = !has_tablets;
});

/** @param {object} changes */
async function save(changes) {
  await details.change("settings", changes);
  toast(t("Saved."));
}

onSubmit(choices, ({ title }) => save({ name: title }));
// A switch takes effect at once, and goes back if it did not.
for (const name of /** @type {const} */ (["chat", "outsiders"])) {
  const toggle = field(choices, name);
  toggle.addEventListener("change", async () => {
    await attempt(choices, () => save({ [name]: toggle.checked }));
    toggle.checked = details.group[name];
  });
}

onSubmit(staff, async ({ teacher }) => {
  await details.change("teachers", { add: teacher });
  staff.reset();
});

onPress(byId("tablets"), (action) =>
  attempt(byId("tablets"), async () => {
    if (action === "forget-tablets") {
      const question = t("Pupils who came in by tapping their name will be signed out.");
      if (await confirm(question, t("Continue"))) await details.change(action);
      return;
    }
    const question = t(
      "You will be logged out here. Whoever holds this device can come in as any pupil.",
    );
    if (!(await confirm(question, t("Continue")))) return;
    await api(`${path}/tablet`, {});
    forgetLastPerson();
    await leaveFor("/enter");
  }),
);

const deleting = formDialog("delete-class");
onSubmit(deleting.form, async ({ title }) => {
  await api(`${path}/delete`, { name: title });
  await leaveFor("/classes");
});

onPress(byId("year-end"), (action) => {
  if (action === "delete") return deleting.open();
  return attempt(byId("year-end"), async () => {
    const archived = !details.group.archived;
    const question = t(
      "Lessons will end, and pupils will be free to leave with their own accounts.",
    );
    if (archived && !(await confirm(question, t("Continue")))) return;
    await details.change("settings", { archived });
    await leaveFor(location.pathname);
  });
});

enablePage();
