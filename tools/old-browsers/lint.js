// Holds the scripts and styles to Chrome 90 and iOS 15: node tools/old-browsers/lint.js [FOLDER]
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { faultsInScript, namesIn } from "./scripts.js";
import { faultsInStyle } from "./styles.js";

const folder = process.argv[2] ?? "static";
const files = readdirSync(folder, { recursive: true })
  .filter((name) => /\.(css|js)$/.test(name) && !name.startsWith("vendor"))
  .sort()
  .map((name) => ({ path: join(folder, name), text: readFileSync(join(folder, name), "utf8") }));
const ours = new Set(
  files.flatMap(({ path, text }) => (path.endsWith(".js") ? namesIn(text) : [])),
);

function faultsIn({ path, text }) {
  if (path.endsWith(".css")) return faultsInStyle(text);
  const year = basename(path) === "too-old.js" ? 5 : undefined; // it must run anywhere
  return faultsInScript(text, { ours, isImported: basename(dirname(path)) !== "pages", year });
}

for (const file of files) {
  for (const { line, what, browser } of faultsIn(file)) {
    console.error(`${file.path}:${line}: ${browser} lacks ${what}`);
    process.exitCode = 1;
  }
}
if (process.exitCode) console.error("docs/browsers.md says what to write instead.");
