// Which lines of a repertoire are known. This browser remembers that for each person.
import { recall, remember } from "../preferences.js";
import { me } from "../site.js";

/** @import { Step } from "../analysis/tree.js" */
/** @import { Syllabus } from "./syllabus.js" */

const MOST_REPERTOIRES = 30;

/**
 * @param {string} source
 * @param {Syllabus} syllabus
 */
export function skipKnown(source, syllabus) {
  const known = new Set(recall("repertoires")[keyOf(source, syllabus)]);
  syllabus.waiting = syllabus.ends.filter((end) => !known.has(digestOf(end)));
}

/**
 * @param {string} source
 * @param {Syllabus} syllabus
 */
export function noteKnown(source, syllabus) {
  const [key, waiting] = [keyOf(source, syllabus), new Set(syllabus.waiting)];
  const known = syllabus.ends.filter((end) => !waiting.has(end)).map(digestOf);
  const others = Object.entries(recall("repertoires")).filter(([each]) => each !== key);
  remember("repertoires", Object.fromEntries([...others, [key, known]].slice(-MOST_REPERTOIRES)));
}

/**
 * @param {string} source
 * @param {Syllabus} syllabus
 */
function keyOf(source, { side }) {
  return `${me?.id ?? ""} ${source} ${side}`;
}

/**
 * A line that has been changed or lengthened is new.
 * @param {Step} end
 */
function digestOf({ path }) {
  const text = path[0].position.fen + path.map(({ move }) => move).join("");
  return [...text].reduce((sum, letter) => (Math.imul(sum, 131) + letter.charCodeAt(0)) | 0, 0);
}
