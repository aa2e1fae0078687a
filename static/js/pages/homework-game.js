import { api } from "../api.js";
import { byId, enablePage } from "../dom.js";
import { LEAVING, onSubmit } from "../forms.js";

const form = byId("challenge", HTMLFormElement);
onSubmit(form, async ({ side }) => {
  const { game, level } = form.dataset;
  const { id } = await api("games", { game, opponent: "computer", side, level: Number(level) });
  location.assign(`/g/${id}`);
  await LEAVING;
});

enablePage();
