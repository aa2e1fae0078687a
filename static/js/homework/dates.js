import { dateText } from "../describe.js";
import { t } from "../site.js";

/** @param {string} due such as 2027-01-31, which ends at the visitor's own midnight */
const endOf = (due) => new Date(`${due}T23:59:59`);

/** @param {string} due */
export const isOverdue = (due) => endOf(due).getTime() < Date.now();

/** @param {string} due */
export function dueText(due) {
  const date = dateText(endOf(due));
  return isOverdue(due) ? t("Was due on {date}", { date }) : t("Due on {date}", { date });
}
