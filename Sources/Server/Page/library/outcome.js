// What came of adding something.
import { change } from "../api.js";
import { element } from "../dom.js";
import { linkTo } from "./tiles.js";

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
 * @param {Addition} addition
 * @param {() => void} [onUndone]
 * @returns {HTMLElement}
 */
export function added({ item, outcome, step, notices }, onUndone) {
  const undo = element("button", {
    type: "button", "aria-label": `Undo: ${item.title}`,
    click: async () => {
      await change("POST", "undo", { step });
      made.replaceChildren(element("p", { class: "quiet" }, `Took back “${item.title}”.`));
      if (onUndone) onUndone();
    },
  }, "Undo");
  const made = element("div", { class: "outcome" },
    element("div", {}, element("p", {}, outcome === "joined" ? "Added the file to " : "Added ", link(item)),
      element("p", { class: "quiet remarks" }, notices.join("\n"))),
    step !== null && undo);
  return made;
}
