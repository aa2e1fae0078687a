// What the oldest browsers that we support can do, by MDN's compatibility data.
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { chrome_android: 90, webview_android: 90, safari_ios: 15 };

/** The first of our browsers that lacks a feature, in words, or null. Unknown features pass. */
export function lacking(feature) {
  for (const [browser, version] of Object.entries(OLDEST)) {
    const support = feature?.__compat?.support[browser];
    if (support && ![support].flat().some((each) => holds(each, version))) {
      return `${data.browsers[browser].name} ${version}`;
    }
  }
  return null;
}

function holds({ version_added: added, version_removed: removed, ...terms }, version) {
  if (!added || terms.prefix || terms.alternative_name || terms.flags) return false;
  return numberOf(added) <= version && !(removed && numberOf(removed) <= version);
}

function numberOf(version) {
  return Number.parseFloat(version.replace("≤", "")); // a preview is NaN, which is never reached
}
