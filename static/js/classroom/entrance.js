// Who is here, the door, and who came in by it.
import { byId, draw, html, icon, pageData, repeat } from "../dom.js";
import { attempt } from "../forms.js";
import { language, t } from "../site.js";

/** @import { Arrival, Attendee } from "../wire.js" */
/** @import { Room } from "./room.js" */

/** @param {number} at */
function timeText(at) {
  return new Date(at).toLocaleTimeString(language, { hour: "2-digit", minute: "2-digit" });
}

/**
 * @param {Room} room
 * @returns {() => Attendee[]} those who count as present
 */
export function setUpEntrance(room) {
  /** @type {Map<number, boolean>} the teacher's word, since a phone may be asleep */
  const ruled = new Map();
  /** @param {Attendee} pupil */
  const counts = ({ id, here, busy }) => ruled.get(id) ?? (here || busy);
  /** @param {object} body */
  const changeDoor = (body) => attempt(byId("entrance"), () => room.ask("door", body));

  /** @param {Attendee} pupil */
  function chip(pupil) {
    const turn = () => {
      ruled.set(pupil.id, !counts(pupil));
      room.redraw();
    };
    return html`<button type="button" class="repeats" aria-pressed=${counts(pupil)} @click=${turn}>
      ${counts(pupil) ? icon("check") : null}<bdi>${pupil.name}</bdi>
    </button>`;
  }

  /** @param {Arrival} arrival */
  function line({ id, name, at, device, still_in }) {
    const undo = html`<button type="button" @click=${() => changeDoor({ undo: id })}>
      ${t("Undo")}
    </button>`;
    return html`<li>
      <span><bdi>${name}</bdi><small>${timeText(at)} · ${device}</small></span>
      ${still_in ? undo : html`<small>${t("Signed out")}</small>`}
    </li>`;
  }

  room.draws(() => {
    const { pupils, door, arrivals } = room.now;
    const count = pupils.filter(counts).length;
    draw(byId("here"), t("Here: {count} of {all}", { count, all: pupils.length }));
    draw(
      byId("attendees"),
      repeat(pupils, ({ id }) => id, chip),
    );
    draw(byId("door-switch"), icon("log-in"), door ? t("Close the door") : t("Open the door"));
    byId("door-switch").classList.toggle("primary", !door && count === 0);
    byId("door").hidden = !door;
    draw(
      byId("door"),
      door &&
        html`<img src=${room.doorPicture} alt=${t("QR code")} width="132" height="132">
        <p>
          <small>${pageData("address")}</small><code>${door.code.toUpperCase()}</code>
          <small>${t("It closes by itself at {time}.", { time: timeText(door.closes_at) })}</small>
        </p>`,
    );
    byId("came").hidden = arrivals.length === 0;
    draw(
      byId("arrivals"),
      repeat(arrivals, ({ id }) => id, line),
    );
  });
  byId("door-switch").addEventListener("click", () => changeDoor({ open: !room.now.door }));
  return () => room.now.pupils.filter(counts);
}
