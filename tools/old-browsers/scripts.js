// Finds the syntax and the functions that an old browser lacks. It goes by names, not by types.
import { parse } from "acorn";
import { ancestor } from "acorn-walk";
import { data, lacking } from "./support.js";

const { api, css, javascript } = data;
const GLOBALS = { ...api, ...api.Window, ...javascript.builtins };
const OBJECTS = { navigator: api.Navigator, crypto: api.Crypto, document: api.Document };
const STOOD_IN = new Set(["at", "showModal", "HTMLDialogElement"]); // by static/js/stand-ins.js

/** For each name of a method, a browser that lacks it, unless some class has it in all of them. */
const METHODS = new Map();
for (const owner of [...Object.values(api), ...Object.values(javascript.builtins)]) {
  for (const [name, member] of Object.entries(owner)) {
    if (METHODS.get(name) !== null) METHODS.set(name, lacking(member));
  }
}

/** The names that a script defines, which may be the same as a browser's. */
export function namesIn(text) {
  const definitions = /(?:function|const|let|class) (\w+)|^ +(?:async )?(\w+)(?:\(.*\{$|:| =)/gm;
  return [...text.matchAll(definitions)].map((found) => found[1] ?? found[2]);
}

/**
 * @param {string} text
 * @param {{ours: Set<string>, isImported: boolean, year?: number}} options
 * @returns {{line: number, what: string, browser: string}[]}
 */
export function faultsInScript(text, { ours, isImported, year = 2022 }) {
  let tree;
  try {
    const sourceType = year < 2015 ? "script" : "module";
    tree = parse(text, { ecmaVersion: year, sourceType, locations: true });
  } catch (error) {
    return [{ line: error.loc.line, what: `this syntax (${error.message})`, browser: `ES${year}` }];
  }
  const faults = [];
  const report = (node, what, browser) => {
    if (browser) faults.push({ line: node.loc.start.line, what, browser });
  };
  const isTheirs = (name) => !ours.has(name) && !STOOD_IN.has(name);
  ancestor(tree, {
    StaticBlock(node) {
      report(node, "a static block", lacking(javascript.classes.static.initialization_blocks));
    },
    BinaryExpression(node) {
      if (node.left.type !== "PrivateIdentifier") return;
      report(node, "#name in", lacking(javascript.classes.private_class_fields_in));
    },
    Literal(node) {
      if (!/\(\?<[=!]/.test(node.regex?.pattern ?? "")) return;
      report(node, "a lookbehind", lacking(javascript.regular_expressions.lookbehind_assertion));
    },
    AwaitExpression(node, path) {
      if (!isImported || path.some(({ type }) => type.includes("Function"))) return;
      report(node, "a reliable top-level await in an imported module", "Safari on iOS 15");
    },
    Identifier(node, path) {
      const isGlobal = /^[A-Z]/.test(node.name) || path.at(-2).callee === node;
      if (!isGlobal || !isTheirs(node.name) || path.at(-2).operator === "typeof") return;
      report(node, node.name, lacking(own(GLOBALS, node.name)));
    },
    MemberExpression(node, path) {
      const [{ object, property, computed }, parent] = [node, path.at(-2)];
      if (computed || parent.optional) return; // with ?. the script has allowed for its absence
      const { name } = property;
      if (/fullscreen/i.test(name)) return; // no iPhone has it, so pages ask fullscreenEnabled
      const owner =
        own(OBJECTS, object.name) ?? (/^[A-Z]/.test(object.name) && GLOBALS[object.name]);
      if (owner && isTheirs(object.name)) {
        const member = own(owner, `${name}_static`) ?? own(owner, name);
        report(node, `${object.name}.${name}`, lacking(member));
      } else if (object.property?.name === "style" && parent.callee !== node) {
        const dashed = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
        report(node, `style.${name}`, lacking(css.properties[dashed]));
      } else if (parent.callee === node && isTheirs(name)) {
        report(node, `.${name}()`, METHODS.get(name));
      }
    },
  });
  return faults;
}

function own(table, name) {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}
