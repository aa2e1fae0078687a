import { api, randomKey } from "../api.js";
import { byId, enablePage, field } from "../dom.js";
import { LEAVING, onSubmit, showError, showWhatApplies } from "../forms.js";
import { Basket, drawBasket } from "../homework/basket.js";
import { setUpWishing } from "../homework/wishing.js";
import { confirm } from "../messages.js";
import { t } from "../site.js";

const given = new URLSearchParams(location.search);
const basket = new Basket();
const form = byId("setting", HTMLFormElement);
const group = /** @type {HTMLInputElement | null} */ (field(form, "group"));

field(form, "title").value = basket.kept.title ?? "";
if (group) {
  const newest = group.value;
  group.value = given.get("class") ?? basket.kept.group ?? newest;
  group.value ||= newest;
}
function noteChoices() {
  showWhatApplies(form);
  basket.keep({ title: field(form, "title").value, group: group?.value });
}
form.addEventListener("input", noteChoices);
addEventListener("pageshow", noteChoices);
noteChoices();
setUpWishing(basket, given);
basket.draws(() => drawBasket(basket));

byId("clear").onclick = async () => {
  if (await confirm(t("Remove all these tasks?"), t("Remove"))) basket.drafts = [];
};

function printWorksheet() {
  const { game, tasks } = basket;
  if (tasks.length === 0) return showError(form, new Error(t("Add some tasks first.")));
  const printing = byId("printing", HTMLFormElement);
  field(printing, "chosen").value = JSON.stringify({ game, tasks, title: basket.kept.title });
  printing.submit();
}
byId("print").onclick = printWorksheet;

onSubmit(form, async ({ title, due, whom }) => {
  if (!group) return printWorksheet();
  const { game, tasks } = basket;
  const pupils = whom === "some" ? new FormData(form).getAll("pupil").map(Number) : null;
  if (tasks.length === 0) throw new Error(t("Add some tasks first."));
  if (pupils?.length === 0) throw new Error(t("Choose at least one pupil."));
  const key = basket.kept.key || randomKey(); // so that trying again after a lost reply sets it once
  basket.keep({ key });
  await api(`classes/${group.value}/homework`, { game, tasks, title, due, pupils, key });
  basket.drafts = [];
  basket.keep({ title: "", key: "" });
  location.replace(`/classes/${group.value}/homework`);
  await LEAVING;
});

enablePage();
