// Finds what an old browser would drop from a style sheet.
import { find, generate, parse, walk } from "css-tree";
import { data, lacking } from "./support.js";

const { css } = data;
const EXCUSE = "newer browsers only";
// A page works without these.
const HARMLESS = new Set(
  `accent-color animation-timeline backdrop break-after container-type cursor focus-visible overscroll-behavior
  page print-color-adjust resize scrollbar-color scrollbar-gutter scrollbar-width text-wrap`.split(
    /\s+/,
  ),
);
// Nor these keywords: `start` is where things go anyway, and the body breaks long words.
const HARMLESS_KEYWORDS = new Set(["start", "anywhere"]);
const UNITS = [
  [/^cq/, css.types.length.container_query_length_units],
  [/^[sld]v/, css.types.length.viewport_percentage_units_small],
];
const FUNCTIONS = { ...css.types.color, ...css.types.image, ...css.types.gradient, ...css.types };

/** @returns {{line: number, what: string, browser: string}[]} */
export function faultsInStyle(text) {
  const [faults, lines] = [[], text.split("\n")];
  const isExcused = (node) => node.loc && lines[node.loc.start.line - 2]?.includes(EXCUSE);
  const report = (node, gaps) => {
    if (isExcused(node)) return;
    for (const gap of gaps) faults.push({ line: node.loc.start.line, ...gap });
  };
  walk(parse(text, { positions: true, parseCustomProperty: true }), function (node) {
    if (isExcused(node) && (node.type === "Rule" || node.type === "Atrule")) return walk.skip;
    if (node.type === "Atrule") {
      if (node.name === "supports") return walk.skip;
      report(node, gapsInAtRule(node));
    } else if (node.type === "Rule") {
      if (this.rule) report(node, gap("nesting", css.selectors.nesting));
      report(node, gapsInSelectors(node.prelude));
    } else if (node.type === "Declaration" && this.rule) {
      report(node, gapsInDeclaration(node, this.block.children.toArray()));
    } else if (node.type === "Raw" && this.block && !this.declaration) {
      report(node, gap("nesting", css.selectors.nesting)); // the parser reads it only after &
    }
  });
  return faults;
}

function gap(what, feature) {
  const browser = lacking(feature);
  return browser ? [{ what, browser }] : [];
}

function gapsInAtRule(node) {
  if (node.name === "page") return []; // for paper, which phones rarely print
  const gaps = gap(`@${node.name}`, css["at-rules"][node.name]);
  if (node.name === "media" && find(node.prelude, ({ type }) => type === "FeatureRange")) {
    gaps.push(...gap("a range in @media", css["at-rules"].media.range_syntax));
  }
  return gaps;
}

/** One unknown selector voids its whole list, except within :is() and :where(). */
function gapsInSelectors(list) {
  const each = list.children?.toArray().map(gapsInSelector) ?? [];
  const isHarmless = ({ what }) => HARMLESS.has(what.slice(1));
  return each.every((gaps) => gaps.length && gaps.every(isHarmless)) ? [] : each.flat();
}

function gapsInSelector(selector) {
  return (selector.children?.toArray() ?? []).flatMap((part) => {
    if (!part.type.startsWith("Pseudo") || part.name.startsWith("-")) return [];
    const argument = part.children?.first;
    if (argument?.selector) return gap(`:${part.name}(of)`, css.selectors[part.name].of_syntax);
    const within = argument?.type === "SelectorList" ? argument.children.toArray() : [];
    const inner = within.map(gapsInSelector);
    const isForgiven = /^(is|where)$/.test(part.name) && inner.some((gaps) => !gaps.length);
    return [...gap(`:${part.name}`, css.selectors[part.name]), ...(isForgiven ? [] : inner.flat())];
  });
}

function gapsInDeclaration(node, siblings) {
  const { property } = node;
  if (HARMLESS.has(property) || property.startsWith("-webkit-")) return [];
  const isPrefixed = siblings.some((each) => each.property === `-webkit-${property}`);
  if (isPrefixed) return [];
  const gaps = gap(property, css.properties[property]);
  if (gaps.length) return gaps;
  walk(node.value, ({ type, name, unit }) => {
    if (type === "Function") gaps.push(...gap(`${name}()`, FUNCTIONS[name]));
    if (type === "Identifier" && !HARMLESS_KEYWORDS.has(name)) {
      gaps.push(...gap(`${property}: ${name}`, css.properties[property]?.[name]));
    }
    if (type === "Dimension") {
      const feature = UNITS.find(([pattern]) => pattern.test(unit))?.[1] ?? css.types.length[unit];
      gaps.push(...gap(`the unit ${unit}`, feature));
    }
  });
  // With var(), a value is judged too late for the declaration before it to stand in.
  const isLate = property.startsWith("--") || generate(node.value).includes("var(");
  const hasFallback = siblings.find((each) => each.property === property) !== node;
  return hasFallback && !isLate ? [] : gaps;
}
