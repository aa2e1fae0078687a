// Changing many records. The server takes so many at a time.
import { api } from "../api.js";

/** @import { Changed } from "../wire.js" */

const AT_A_TIME = 300;

/**
 * @param {string} how "move", "copy" or "delete"
 * @param {number[]} ids
 * @param {object} terms
 * @param {(done: number) => void} onProgress
 * @returns {Promise<number>} how many it changed
 */
export async function changeAll(how, ids, terms, onProgress) {
  let count = 0;
  for (let done = 0; done < ids.length; done += AT_A_TIME) {
    onProgress(done);
    const part = ids.slice(done, done + AT_A_TIME);
    count += (await api(`records/${how}`, { ...terms, ids: part })).count;
  }
  return count;
}

/**
 * Ask again until nothing is left.
 * @param {string} path
 * @param {string} deletion
 * @param {(left: number) => void} onProgress
 */
export async function seeThrough(path, deletion, onProgress) {
  for (;;) {
    const { left } = /** @type {Changed} */ (await api(path, { deletion }));
    if (!left) return;
    onProgress(left);
  }
}
