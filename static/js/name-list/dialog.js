// Takes a list of people, typed, pasted or in a file. The server reads it, and the visitor corrects.
import { api, randomKey } from "../api.js";
import { byId, draw, field } from "../dom.js";
import { clearError, formDialog, onSubmit, showError } from "../forms.js";
import { recall, remember } from "../preferences.js";
import { t } from "../site.js";
import { understoodTable } from "./table.js";

/** @import { NameList } from "../wire.js" */
/** @import { Person } from "./table.js" */

const TYPING_PAUSE_MS = 300;
const MOST_MB = 5;

/** @type {NameList} */
const EMPTY = { people: [], table: { columns: [], rows: [] }, sheets: [] };

/**
 * @param {object} use
 * @param {() => string[]} use.present the names that are there already
 * @param {(people: Person[], key: string) => Promise<unknown>} use.add the key is the same until
 *   this succeeds, so that a list which is sent again enters nobody twice
 * @returns {() => void} opens the dialog
 */
export function nameListDialog({ present, add }) {
  const { form, open, close } = formDialog("name-list");
  const [text, chooser] = [field(form, "text"), field(form, "file")];
  const keyName = `name-list ${location.pathname}`; // the key outlasts a reload
  let [list, key, file, timer] = [
    EMPTY,
    recall(keyName, "sessionStorage").key ?? randomKey(),
    "",
    0,
  ];
  /** @type {Promise<void>} */
  let reading = Promise.resolve();
  let sheet = ""; // of the file, or else its first

  function drawList() {
    const correct = () => read({ table: list.table }, list.sheets);
    const view = understoodTable(list, present(), correct, sheet, (chosen) => {
      sheet = chosen;
      read({ file, sheet });
    });
    draw(byId("name-table"), view);
    const count = list.people.length;
    draw(byId("add-names"), count ? t("Add ({count})", { count }) : t("Add"));
  }

  /**
   * @param {object} source
   * @param {string[]} [sheets] those that stay on offer
   */
  function read(source, sheets) {
    clearTimeout(timer);
    timer = 0;
    const own = api("name-list", source).then(
      (reply) => {
        if (reading !== own) return;
        list = { ...reply, sheets: sheets ?? reply.sheets };
        clearError(form);
        drawList();
      },
      (error) => {
        if (reading !== own) return;
        if (!sheets) list = EMPTY; // or Add would enter the list from before
        drawList();
        showError(form, error);
        throw error;
      },
    );
    own.catch(() => {});
    reading = own;
  }

  text.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => read({ text: text.value }), TYPING_PAUSE_MS);
  });
  chooser.addEventListener("change", async () => {
    const [chosen] = chooser.files ?? [];
    if (chosen.size > MOST_MB * 1e6) {
      showError(form, new Error(t("A file can be at most {most} MB.", { most: MOST_MB })));
    } else {
      [file, sheet, text.value] = [await inBase64(chosen), "", ""];
      read({ file });
    }
    chooser.value = "";
  });

  onSubmit(form, async () => {
    const hasFailed = await reading.then(() => false, Boolean);
    if (hasFailed && list !== EMPTY) read({ table: list.table }, list.sheets);
    else if (timer || hasFailed) read(text.value ? { text: text.value } : { file, sheet });
    await reading;
    if (!list.people.length) throw new Error(t("No name was found. Put one on each line."));
    remember(keyName, { key }, "sessionStorage");
    await add(list.people, key);
    remember(keyName, null, "sessionStorage");
    [list, key, file] = [EMPTY, randomKey(), ""];
    form.reset();
    close();
  });

  return () => {
    drawList();
    open();
  };
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function inBase64(file) {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve) => {
    reader.onloadend = () => resolve(`${reader.result}`.split(",")[1] ?? "");
  });
}
