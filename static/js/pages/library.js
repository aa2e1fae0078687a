import { enablePage } from "../dom.js";
import { setUpImporting } from "../library/importing.js";
import { setUpSelection } from "../library/selection.js";

setUpSelection(null);
setUpImporting();
enablePage();
