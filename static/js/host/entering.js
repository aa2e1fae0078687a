// The one-time secret that the launcher puts after the # of the address.
import { api } from "../api.js";

/** Resolves to whether there was one. It is spent, and taken out of the address and the history. */
export async function spendSecret() {
  const secret = location.hash.slice(1);
  if (secret.length < 20) return false; // "#main" is the skip link
  history.replaceState(null, "", location.pathname + location.search);
  await api("host/enter", { secret });
  return true;
}
