// The accounts that may enter results.
import { byId, draw, html, icon } from "../dom.js";
import { attempt, formDialog, onPress, onSubmit } from "../forms.js";
import { t } from "../site.js";

/** @import { Feed } from "./feed.js" */

/** @param {Feed} feed */
export function setUpHelpersDialog(feed) {
  const { form, open } = formDialog("helpers-dialog");
  byId("open-helpers").addEventListener("click", open);
  onSubmit(form, async ({ name }) => {
    await feed.send("helpers", { add: name });
    form.reset();
  });
  onPress(form, (id) => attempt(form, () => feed.send("helpers", { remove: Number(id) })));
  feed.draws(() => {
    const items = feed.event.helpers.map(
      ({ user_id, name }) => html`<li>
        <span>${name}</span>
        <button type="button" class="icon-button" value=${user_id}
          aria-label=${t("Remove {name}", { name })}>${icon("trash")}</button>
      </li>`,
    );
    draw(byId("helpers"), items);
  });
}
