// What came of adding something.
import { change } from "../api.js";
import { element } from "../dom.js";
import { linkTo, remarks } from "./tiles.js";

/**
 * @typedef {object} Addition
 * @property {import("./tiles.js").Item} item
 * @property {"added" | "joined"} outcome
 * @property {number | null} step
 * @property {string[]} notices
 */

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
  return element("div", {}, element("p", { class: "fault" }, cause), remarks(remedy));
}

/**
 * @param {Addition} addition
 * @param {() => void} [onUndone]
 * @returns {HTMLElement}
 */
export function added({ item, outcome, step, notices }, onUndone) {
  const undo = element("button", {
    type: "button", "aria-label": `Undo: ${item.title}`,
    click: async () => {
      await change("POST", "undo", { step });
      const said = element("p", { class: "quiet", tabindex: -1 }, `Took back “${item.title}”.`);
      made.replaceChildren(said);
      // The button had the focus.
      said.focus({ preventScroll: true });
      if (onUndone) onUndone();
    },
  }, "Undo");
  const made = element("div", { class: "outcome" },
    element("div", {}, element("p", {}, outcome === "joined" ? "Added the file to " : "Added ", link(item)),
      remarks(notices)),
    step !== null && undo);
  return made;
}
