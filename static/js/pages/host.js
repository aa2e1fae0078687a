import { api } from "../api.js";
import { all, byId, enablePage, field } from "../dom.js";
import { attempt, LEAVING, onPress } from "../forms.js";
import { setUpBackups } from "../host/backups.js";
import { spendSecret } from "../host/entering.js";
import { setUpJoining } from "../host/joining.js";
import { overview } from "../host/overview.js";
import { setUpPeople, showPeople } from "../host/people.js";
import { setUpServer } from "../host/server.js";
import { me } from "../site.js";

// This browser needs no secret, but one that is left unspent would let someone else in.
const spend = () => spendSecret().catch(() => {});
addEventListener("hashchange", spend);
spend();

const parts = byId("parts", HTMLFormElement);

function showPart() {
  const chosen = field(parts, "part").value;
  for (const part of all("[data-part]")) part.hidden = part.dataset.part !== chosen;
  history.replaceState(null, "", `?part=${chosen}`);
  if (chosen === "people") showPeople();
}

field(parts, "part").value = new URLSearchParams(location.search).get("part") ?? "join";
parts.addEventListener("change", showPart);
showPart();

const pass = document.getElementById("pass");
if (pass) {
  onPress(pass, (what) =>
    attempt(pass, async () => {
      await (what === "lock"
        ? api("host/lock", {})
        : api(`host/people/${me?.id}/host`, { on: true }));
      location.reload();
      await LEAVING;
    }),
  );
}

setUpJoining();
setUpPeople();
setUpBackups();
setUpServer();
overview.follow();
enablePage();
