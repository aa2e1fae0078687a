import { all, enablePage } from "../dom.js";
import { dueText } from "../homework/dates.js";

for (const time of all("time")) time.textContent = dueText(`${time.getAttribute("datetime")}`);

enablePage();
