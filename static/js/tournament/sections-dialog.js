// Setting up the sections: from a list of ages, or one at a time.
import { byId, draw, field, html, icon, repeat } from "../dom.js";
import { attempt, formDialog, onPress, onSubmit } from "../forms.js";
import { t } from "../site.js";

/** @import { Feed } from "./feed.js" */

/**
 * As it is typed, with an empty text for what is not set.
 * @typedef {typeof BLANK & {id: string}} Draft
 */

const BLANK = { name: "", sex: "", born_from: "", plays_with: "", system: "", rounds: "" };

/** @param {Feed} feed */
export function setUpSectionsDialog(feed) {
  const { form, open, close } = formDialog("sections-dialog");
  /** @type {Draft[]} */
  let drafts = [];
  let lastId = 0;

  function drawList() {
    const items = repeat(
      drafts,
      ({ id }) => id,
      (each) => item(each, drafts, drawList),
    );
    draw(byId("section-list"), items);
  }

  /** @param {Partial<Draft>} known */
  function add(known) {
    lastId += 1;
    drafts.push({ ...BLANK, ...known, id: `${lastId}` });
  }

  function addAges() {
    const ages =
      field(form, "ages")
        .value.replace(/u/gi, " ")
        .match(/\b\d\d?\b/g) ?? [];
    if (!ages.length) throw new Error(t("Type the ages, such as 8, 10, 12."));
    for (const age of ages.map(Number)) {
      const born_from = `${new Date().getFullYear() - age}`;
      const names = field(form, "by_sex").checked
        ? { male: t("Boys U{age}", { age }), female: t("Girls U{age}", { age }) }
        : { "": `U${age}` };
      for (const [sex, name] of Object.entries(names))
        if (!drafts.some((each) => each.name === name)) add({ name, sex, born_from });
    }
    field(form, "ages").value = "";
  }

  byId("open-sections").addEventListener("click", () => {
    drafts = [];
    drawList(); // so that nothing typed last time stays
    drafts = feed.event.sections.map((each) => ({
      id: `${each.id}`,
      name: each.name,
      sex: each.sex ?? "",
      born_from: `${each.born_from ?? ""}`,
      plays_with: `${each.plays_with ?? ""}`,
      system: each.own_system ?? "",
      rounds: `${each.own_rounds ?? ""}`,
    }));
    lastId = Math.max(0, ...feed.event.sections.map(({ id }) => id));
    drawList();
    open();
  });
  onPress(form, (value) =>
    attempt(form, async () => {
      if (value === "ages") addAges();
      else if (value === "one") add({});
      else drafts = drafts.filter(({ id }) => id !== value);
      for (const each of drafts) if (each.plays_with === value) each.plays_with = "";
      drawList();
    }),
  );
  onSubmit(form, async ({ ages }) => {
    if (ages) addAges();
    drawList();
    const sections = drafts.map((each) => ({
      id: Number(each.id),
      name: each.name,
      sex: each.sex || null,
      born_from: Number(each.born_from) || null,
      plays_with: Number(each.plays_with) || null,
      system: each.system || null,
      rounds: Number(each.rounds) || null,
    }));
    await feed.send("sections", { sections });
    close();
  });
}

/**
 * @param {Draft} draft
 * @param {Draft[]} all
 * @param {() => void} redraw
 */
function item(draft, all, redraw) {
  /** @param {keyof Draft} key */
  const keep = (key) => (/** @type {Event} */ event) => {
    draft[key] = /** @type {HTMLInputElement} */ (event.target).value;
    redraw();
  };
  /**
   * @param {keyof Draft} key
   * @param {string} label
   * @param {string[][]} options
   */
  function choice(key, label, options) {
    const shown = options.map(
      ([value, text]) =>
        html`<option value=${value} .selected=${value === draft[key]}>${text}</option>`,
    );
    return html`<label class="field">${label}
      <select @change=${keep(key)}>${shown}</select>
    </label>`;
  }
  /**
   * @param {keyof Draft} key
   * @param {string} label
   * @param {number[]} range
   */
  const number = (key, label, [least, most]) => html`<label class="field">${label}
    <input type="number" inputmode="numeric" min=${least} max=${most} .value=${draft[key]}
      @input=${keep(key)}>
  </label>`;

  const hosts = all.filter((each) => each !== draft && !each.plays_with);
  const sexes = Object.entries({ "": t("Any"), male: t("Male"), female: t("Female") });
  const systems = { "": t("As the tournament"), swiss: t("Swiss") };
  const pairing = [
    choice("system", t("Pairing system"), [
      ...Object.entries(systems),
      ["round-robin", t("Round robin")],
    ]),
    number("rounds", t("Number of rounds"), [1, 50]),
  ];
  return html`<li>
    <label class="field">${t("Section name")}
      <input required maxlength="40" .value=${draft.name} @input=${keep("name")}>
    </label>
    <button type="button" class="icon-button" value=${draft.id}
      aria-label=${t("Remove {name}", { name: draft.name })}>${icon("trash")}</button>
    <div class="section-terms">
      ${choice("sex", t("Sex"), sexes)}
      ${number("born_from", t("Born in or after"), [1900, 2099])}
      ${choice("plays_with", t("Plays with"), [
        ["", t("No other section")],
        ...hosts.map(({ id, name }) => [id, name]),
      ])}
      ${draft.plays_with ? null : pairing}
    </div>
  </li>`;
}
