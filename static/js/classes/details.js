// A class as its teacher's pages hold it.
import { api } from "../api.js";
import { pageData } from "../dom.js";
import { Model } from "../model.js";

/** @import { ClassDetails } from "../wire.js" */

export class Details extends Model {
  /** @type {ClassDetails} */
  group = pageData("details");

  /**
   * @param {string} path under the class's own
   * @param {object} body
   */
  async change(path, body = {}) {
    this.group = await api(`classes/${this.group.id}/${path}`, body);
    this.redraw();
  }
}
