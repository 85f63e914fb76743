// The controls for a book's status, rating and tags. Each change is sent at once.
import { change, get } from "../api.js";
import { element, icon } from "../dom.js";
import { named } from "./shelving.js";

/** @typedef {import("./tiles.js").Item} Item */

const STAR = "M12 3.5l2.6 5.5 6 .8-4.4 4.2 1.1 6-5.3-2.9L6.7 20l1.1-6-4.4-4.2 6-.8z";
const CROSS = "M8 8l8 8M16 8l-8 8";
const STATUSES = { unread: "Unread", reading: "Reading", finished: "Finished", abandoned: "Abandoned" };

/** @type {Promise<unknown>} */
let lastChange = Promise.resolve();

/**
 * Sends changes in the order in which they were made, so that the last one holds.
 * @param {"PUT" | "PATCH"} method
 * @param {string} path
 * @param {object} body
 * @returns {Promise<any>}
 */
function inTurn(method, path, body) {
  const sent = lastChange.then(() => change(method, path, body));
  lastChange = sent.catch(() => null);
  return sent;
}

/**
 * @param {Item} book
 * @param {() => void} onChange finishing a book also changes its details and may change its tags
 * @returns {HTMLElement}
 */
export function statusControl(book, onChange) {
  const select = element("select", {
    "aria-label": "Status",
    change: async () => {
      try {
        Object.assign(book, await inTurn("PUT", `items/${book.id}/status`, { status: select.value }));
        onChange();
      } finally {
        select.value = book.status || "unread";
      }
    },
  }, Object.entries(STATUSES).map(([value, name]) =>
    element("option", { value, selected: value === book.status }, name)));
  return select;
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
    click: async () => {
      const rating = Number(book.details.rating) === count ? null : count;
      book.details = (await inTurn("PUT", `items/${book.id}/rating`, { rating })).details;
      draw();
    },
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
  const send = async (body) => {
    book.tags = (await inTurn("PATCH", `items/${book.id}/tags`, body)).items[0].tags;
    draw();
  };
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
