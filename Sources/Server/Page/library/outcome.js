// What came of adding something.
import { change, get, hasStatus } from "../api.js";
import { coded, element, say } from "../dom.js";
import { linkTo, remarks } from "./tiles.js";

/**
 * @typedef {object} Addition
 * @property {import("./tiles.js").Item} item
 * @property {"added" | "joined"} outcome
 * @property {number | null} step
 * @property {string[]} notices
 * @property {import("./tiles.js").Item | null} namesake
 */

/**
 * The Undo button of each step.
 * @type {Map<number, HTMLElement>}
 */
const undoButtons = new Map();
let timesAsked = 0;

/**
 * Only the library's last change can be taken back, so only its button is shown.
 * @returns {Promise<void>}
 */
export async function offerUndo() {
  if (!undoButtons.size) return;
  const turn = ++timesAsked;
  const last = await get("undo").catch(() => null);
  if (last && turn === timesAsked) showOnly(last.step);
}

/**
 * @param {number | null} last
 * @returns {void}
 */
function showOnly(last) {
  for (const [step, button] of undoButtons) button.hidden = step !== last;
}

/**
 * @param {import("./tiles.js").Item} item
 * @returns {HTMLElement}
 */
export function link(item) {
  return element("a", { ...linkTo(item), dir: "auto" }, item.title);
}

/**
 * What went wrong, and below it what to do.
 * @param {string} message
 * @returns {HTMLElement}
 */
export function fault(message) {
  const [cause, ...remedy] = message.split("\n");
  return element("div", {}, element("p", { class: "fault" }, coded(cause)), remarks(remedy));
}

/**
 * @param {Addition} addition
 * @param {() => void} [onUndone]
 * @returns {HTMLElement}
 */
export function added({ item, outcome, step, notices, namesake }, onUndone) {
  const undo = element("button", {
    type: "button", "aria-label": `Undo: ${item.title}`,
    click: async () => {
      try {
        await change("POST", "undo", { step });
      } catch (error) {
        if (!hasStatus(error, 404) && !hasStatus(error, 409)) throw error;
        await offerUndo();
        return say(`“${item.title}” cannot be taken back here, because the library has changed since.`);
      }
      offerUndo();
      const said = element("p", { class: "quiet", tabindex: -1 }, `Took back “${item.title}”.`);
      made.replaceChildren(said);
      // The button had the focus.
      said.focus({ preventScroll: true });
      if (onUndone) onUndone();
    },
  }, "Undo");
  if (step !== null) {
    // An answer that is still on its way is older than this step.
    timesAsked += 1;
    undoButtons.set(step, undo);
    showOnly(step);
  }
  const joined = item.kind === "song" ? "Added the lyrics to the track " : "Added the file to ";
  const made = element("div", { class: "outcome" },
    element("div", {}, element("p", {}, outcome === "joined" ? joined : "Added ", link(item)),
      namesake && beside(namesake), remarks(notices)),
    step !== null && undo);
  return made;
}

/**
 * @param {import("./tiles.js").Item} other of the same name as what was added
 * @returns {HTMLElement}
 */
function beside(other) {
  const isSong = other.kind === "song";
  const remedy = isSong ? `correct its lyrics instead, undo this and use \`edit ${other.id}\``
    : `keep only the new one, use \`remove ${other.id}\``;
  return element("p", { class: "quiet remarks namesake" },
    `This is a second ${other.kind} of that title and ${isSong ? "artist" : "author"}. The other, `, link(other),
    coded(`, is unchanged. To ${remedy} on the computer that Shelf runs on.`));
}
