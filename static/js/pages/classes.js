import { api } from "../api.js";
import { byId, enablePage } from "../dom.js";
import { formDialog, LEAVING, onSubmit } from "../forms.js";
import { me } from "../site.js";

if (me && !me.is_guest) {
  const { form, open } = formDialog("new-class");
  byId("open-new-class").addEventListener("click", open);
  onSubmit(form, async ({ title }) => {
    const { id } = await api("classes", { name: title });
    location.assign(`/classes/${id}#add`);
    await LEAVING;
  });
}

enablePage();
