// Fitting a tournament onto a projector: short names, and lists in pages.
import { all } from "../dom.js";

const LETTERS = 16;

/**
 * A long name loses its first words to initials, since a Vietnamese given name comes last. It
 * keeps as many as it needs to differ from every other.
 * @param {string[]} names
 */
export function shortNames(names) {
  const forms = names.map(formsOf);
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const form of forms.flat()) counts.set(form, (counts.get(form) ?? 0) + 1);
  const chosen = forms.map((own) => {
    const unique = own.filter((form) => counts.get(form) === 1);
    return unique.find((form) => form.length <= LETTERS) ?? unique.at(-1) ?? own[0];
  });
  return new Map(names.map((name, index) => [name, chosen[index]]));
}

/**
 * From the whole name to the shortest.
 * @param {string} name
 */
function formsOf(name) {
  const words = name.split(" ");
  const forms = new Set([name]);
  const kept = /\d\S*$/.test(name) ? 2 : 1; // a number or a class is no given name
  for (let at = 0; at < words.length - kept; at++) {
    words[at] = `${[...words[at]][0]}.`;
    forms.add(words.join(" "));
  }
  return [...forms];
}

/**
 * Shows one page of a list, and returns how many there are. It measures, since names may wrap.
 * @param {HTMLElement} list which takes the height that there is
 * @param {string} selector of its items
 * @param {number} turn
 * @param {HTMLElement} label says which page it is
 */
export function showPage(list, selector, turn, label) {
  const items = all(selector, list);
  for (const item of items) item.hidden = false;
  const boxes = items.map((item) => item.getBoundingClientRect());
  const room = list.getBoundingClientRect().bottom - (boxes[0]?.top ?? 0) + 1;
  let [page, top] = [0, boxes[0]?.top];
  const pages = boxes.map((box) => {
    if (box.top > top && box.bottom - top > room) [page, top] = [page + 1, box.top];
    return page;
  });
  const count = page + 1;
  items.forEach((item, index) => {
    item.hidden = pages[index] !== turn % count;
  });
  label.textContent = count > 1 ? `${(turn % count) + 1}/${count}` : "";
  return count;
}
