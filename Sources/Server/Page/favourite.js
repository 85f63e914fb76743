import { change } from "./api.js";
import { element, icon } from "./dom.js";
import { takingTurns } from "./turns.js";

export const STAR = "M12 3.5l2.6 5.5 6 .8-4.4 4.2 1.1 6-5.3-2.9L6.7 20l1.1-6-4.4-4.2 6-.8z";
const inTurn = takingTurns();

/**
 * The star of an item of any kind.
 * @param {import("./api.js").Item} item
 * @returns {HTMLButtonElement}
 */
export function favouriteButton(item) {
  const button = element("button", {
    type: "button", class: "plain favourite", "aria-label": `Favourite: ${item.title}`,
    "aria-pressed": String(item.favourite),
    click: () => inTurn(async () => {
      const favourite = !item.favourite;
      await change("PUT", `items/${item.id}/favourite`, { favourite });
      item.favourite = favourite;
      button.setAttribute("aria-pressed", String(favourite));
    }),
  }, icon(STAR));
  return button;
}
