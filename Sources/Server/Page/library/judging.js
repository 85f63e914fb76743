// The controls for a book's status, rating and tags. Each change is sent at once.
import { change, get } from "../api.js";
import { element, icon } from "../dom.js";
import { STAR } from "../favourite.js";
import { takingTurns } from "../turns.js";
import { named } from "./shelving.js";

/** @typedef {import("./tiles.js").Item} Item */
/** @typedef {{status: string | null, finished: string | null, tags: string[]}} Before what finishing replaced */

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
      const { before, ...changed } = await change("PUT", `items/${book.id}/status`, { status });
      // A second tap must not take Undo away.
      if (before || status !== "finished") said.replaceChildren(...before ? finishing(before, changed) : []);
      take(changed);
    }),
  }, name));
  const said = element("div", { class: "finishing", role: "status" });
  /** @type {(changed: Item) => void} */
  const take = (changed) => {
    Object.assign(book, changed);
    draw();
    onChange();
  };
  /** @type {(before: Before, changed: Item) => HTMLElement[]} */
  const finishing = (before, changed) => [element("p", {}, losses(before, changed)), element("button", {
    type: "button", "aria-label": "Undo: Finished",
    click: () => inTurn(async () => {
      if (book.status !== "finished") return;
      take(await change("POST", `items/${book.id}/unfinish`, before));
      said.replaceChildren();
      for (const button of buttons) if (button.value === book.status) button.focus({ preventScroll: true });
    }),
  }, "Undo")];
  const draw = () => {
    for (const button of buttons) button.setAttribute("aria-pressed", String(button.value === book.status));
  };
  draw();
  return element("div", {},
    element("div", { class: "statuses", role: "group", "aria-label": "Status" }, buttons), said);
}

/**
 * @param {Before} before
 * @param {Item} book as it is now
 * @returns {string} what finishing it has changed
 */
function losses({ finished, tags }, book) {
  const day = finished && finished !== book.details.finished
    ? `Today replaces ${finished} as the day of finishing.` : "Finished today.";
  const names = tags.map((tag) => `“${tag}”`).join(" and ");
  return names ? `${day} It is no longer tagged ${names}.` : day;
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
