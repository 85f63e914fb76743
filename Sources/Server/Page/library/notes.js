// A book's highlights and bookmarks, on its page.
import { address, get } from "../api.js";
import { coded, counted, describe, element } from "../dom.js";

/**
 * @typedef {object} Note
 * @property {number} id
 * @property {number | null} page
 * @property {string | null} label
 * @property {string | null} section
 * @property {string | null} text
 * @property {string | null} note
 * @property {string | null} colour
 */

const PAGE_SIZE = 50;

/**
 * They are filled in afterwards, since finding their pages may take a while.
 * @param {import("./book.js").Book} book
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function notesOf(book, signal) {
  const list = element("ul", { class: "jottings" });
  const state = element("p", { class: "quiet", role: "status" }, `Loading ${counted(book.notes, "note")}…`);
  const more = element("button", { type: "button", hidden: true, click: load }, "Show more");
  load();
  return element("section", {}, element("h2", {}, "Notes"), list, state, more);

  /** @returns {Promise<void>} */
  async function load() {
    more.disabled = true;
    try {
      /** @type {{notes: Note[]}} */
      const { notes } = await get(`books/${book.id}/notes`, { offset: list.children.length, limit: PAGE_SIZE }, signal);
      list.append(...notes.map((note) => entry(book, note)));
      more.hidden = !notes.length || list.children.length >= book.notes;
      state.textContent = "";
    } catch (error) {
      state.replaceChildren(...coded(describe(error)));
      more.hidden = false;
    }
    more.disabled = false;
  }
}

/**
 * @param {import("./book.js").Book} book
 * @param {Note} note
 * @returns {HTMLElement}
 */
function entry(book, note) {
  const place = [!note.text && "Bookmark", note.section, note.page && `p. ${note.label || note.page}`].filter(Boolean);
  const href = note.page && address(`#/read/${book.id}`, { note: note.id });
  return element("li", { "data-colour": note.colour }, element(href ? "a" : "div", { href },
    note.text && element("q", { dir: "auto" }, note.text), note.note && element("p", { dir: "auto" }, note.note),
    element("small", { class: "quiet" }, place.join(" · ") || "Not found in the book's text")));
}
