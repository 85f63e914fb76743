// The controls for a book's status, rating and tags. Each change is sent at once.
import { change, get } from "../api.js";
import { element, icon } from "../dom.js";
import { STAR } from "../favourite.js";
import { takingTurns } from "../turns.js";
import { named } from "./shelving.js";

/** @typedef {import("./tiles.js").Item} Item */

const CROSS = "M8 8l8 8M16 8l-8 8";
const STATUSES = { unread: "Unread", reading: "Reading", finished: "Finished", abandoned: "Abandoned" };
const inTurn = takingTurns();

/**
 * Buttons and not a menu, whose arrow keys would finish the book on their way to Abandoned.
 * @param {Item} book
 * @param {() => void} onChange finishing a book also changes its details and may change its tags
 * @returns {HTMLElement}
 */
export function statusControl(book, onChange) {
  const buttons = Object.entries(STATUSES).map(([status, name]) => element("button", {
    type: "button", value: status,
    click: () => inTurn(async () => {
      Object.assign(book, await change("PUT", `items/${book.id}/status`, { status }));
      draw();
      onChange();
    }),
  }, name));
  const draw = () => {
    for (const button of buttons) button.setAttribute("aria-pressed", String(button.value === book.status));
  };
  draw();
  return element("div", { class: "statuses", role: "group", "aria-label": "Status" }, buttons);
}

/**
 * Pressing the present rating clears it.
 * @param {Item} book
 * @returns {HTMLElement}
 */
export function ratingControl(book) {
  const figure = element("span", { class: "quiet" });
  const stars = [1, 2, 3, 4, 5].map((count) => element("button", {
    type: "button", class: "plain", "aria-label": `${count} of 5`,
    click: () => inTurn(async () => {
      const rating = Number(book.details.rating) === count ? null : count;
      book.details = (await change("PUT", `items/${book.id}/rating`, { rating })).details;
      draw();
    }),
  }, icon(STAR)));
  const draw = () => {
    const rating = Number(book.details.rating) || 0;
    figure.textContent = Number.isInteger(rating) ? "" : String(rating);
    stars.forEach((star, place) => {
      star.classList.toggle("lit", place + 1 <= rating);
      star.setAttribute("aria-pressed", String(place + 1 === rating));
    });
  };
  draw();
  return element("div", { class: "rating", role: "group", "aria-label": "Rating" }, stars, figure);
}

/**
 * @param {Item} book
 * @returns {{node: HTMLElement, draw: () => void}}
 */
export function tagControl(book) {
  const chips = element("ul", { "aria-label": "Tags" });
  const known = element("datalist", { id: "known-tags" });
  const input = element("input", {
    "aria-label": "Add a tag", placeholder: "Add a tag", list: known.id, autocomplete: "off", autocapitalize: "off",
    enterkeyhint: "done", input: suggest,
  });
  /** @type {(body: object) => Promise<void>} */
  const send = (body) => inTurn(async () => {
    book.tags = (await change("PATCH", `items/${book.id}/tags`, body)).items[0].tags;
    draw();
  });
  const draw = () => chips.replaceChildren(...book.tags.map((tag) => element("li", {},
    element("a", { href: named("tag", tag), dir: "auto" }, tag),
    element("button", {
      type: "button", class: "plain", "aria-label": `Remove the tag ${tag}`,
      click: async () => {
        await send({ remove: [tag] });
        // Not the box, which would bring up a phone's keyboard.
        node.focus({ preventScroll: true });
      },
    }, icon(CROSS)))));
  const form = element("form", {
    submit: async (event) => {
      event.preventDefault();
      const typed = input.value;
      if (!/[^\s,]/.test(typed)) return;
      await send({ add: [typed] });
      if (input.value === typed) input.value = "";
    },
  }, input, known, element("button", {}, "Add"));
  const node = element("div", { class: "tagging", tabindex: -1 }, chips, form);
  draw();
  return { node, draw };

  /** @returns {Promise<void>} */
  async function suggest() {
    const start = input.value;
    /** @type {{tags: {name: string}[]}} */
    const { tags } = await get("tags", { start });
    if (start === input.value) known.replaceChildren(...tags.map(({ name }) => element("option", { value: name })));
  }
}
