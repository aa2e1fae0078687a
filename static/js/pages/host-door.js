import { byId, enablePage } from "../dom.js";
import { attempt } from "../forms.js";
import { spendSecret } from "../host/entering.js";

function enter() {
  attempt(byId("door"), async () => {
    if (await spendSecret()) location.reload();
  });
}

addEventListener("hashchange", enter);
enter();
enablePage();
