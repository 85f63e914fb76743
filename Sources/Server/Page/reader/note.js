// The dialog for a highlight's colour and note. What is typed is kept in the browser until the server has it.
import { coded, describe, element, say } from "../dom.js";
import { recall, remember } from "./device.js";
import { showPanel } from "./panel.js";

/**
 * @typedef {object} Draft
 * @property {number} [id] of the highlight, if that exists
 * @property {import("./book.js").Stretch[]} stretches
 * @property {string} text
 * @property {string} colour
 * @property {string} note
 * @property {string} seen the note that the server had
 */

export const COLOURS = ["yellow", "green", "blue", "red", "purple"];

/**
 * @param {import("./book.js").Book} book
 * @returns {Draft[]}
 */
export function drafts(book) {
  return recall(`drafts ${book.id} ${book.format}`) || [];
}

/**
 * @param {Draft} one
 * @param {Draft} other
 * @returns {boolean}
 */
function isSame(one, other) {
  return one.id === other.id && JSON.stringify(one.stretches) === JSON.stringify(other.stretches);
}

/**
 * @param {import("./book.js").Book} book
 * @param {Draft} draft
 * @param {boolean} isKept
 * @returns {void}
 */
function keepDraft(book, draft, isKept) {
  const all = [...drafts(book).filter((other) => !isSame(draft, other)), ...(isKept ? [draft] : [])];
  remember(`drafts ${book.id} ${book.format}`, all.length > 0 ? all : null);
}

/**
 * @param {HTMLElement} host
 * @param {import("./book.js").Book} book
 * @param {Draft} given
 * @param {{save: (draft: Draft) => Promise<void>, remove: (id: number) => Promise<void>}} actions
 * @returns {HTMLDialogElement}
 */
export function editNote(host, book, given, actions) {
  const draft = { ...(drafts(book).find((other) => isSame(given, other)) || given) };
  const { id } = draft;
  const isTyped = () => draft.note !== draft.seen;
  const fault = element("div", { class: "reader-row", role: "alert" });
  /** @param {string} text */
  const tell = (text) => fault.replaceChildren(element("p", { class: "fault" }, coded(text)));
  /** @param {() => unknown} work */
  const finish = async (work) => {
    buttons.disabled = box.readOnly = true;
    try {
      await work();
      keepDraft(book, draft, false);
      dialog.close();
    } catch (error) {
      tell(describe(error) + (isTyped() ? "\nYour note is kept here, to be saved again." : ""));
    }
    buttons.disabled = box.readOnly = false;
  };
  const save = () => !buttons.disabled && finish(() => actions.save(draft));
  const box = element("textarea", {
    rows: 4, dir: "auto", "aria-label": "Note", placeholder: "Add a note", autofocus: id === undefined || isTyped(),
    input: () => {
      draft.note = box.value;
      keepDraft(book, draft, isTyped());
    },
    keydown: (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && save(),
  }, draft.note);
  const colours = COLOURS.map((colour) => element("input", {
    type: "radio", name: "colour", class: "swatch", "data-colour": colour, "aria-label": colour,
    checked: colour === draft.colour,
    change: () => {
      draft.colour = colour;
      keepDraft(book, draft, isTyped());
    },
  }));
  /** @type {HTMLFieldSetElement} */
  const buttons = element("fieldset", { class: "reader-row" },
    id !== undefined && element("button", { class: "remove", click: () => finish(() => actions.remove(id)) }, "Remove"),
    element("button", { class: "cancel", click: () => finish(() => {}) }, "Cancel"),
    element("button", { class: "primary", click: save }, "Save"));
  if (isTyped()) tell("This note has not been saved yet.");
  const dialog = showPanel(host, id === undefined ? "New note" : "Highlight", "note", [
    element("blockquote", { dir: "auto" }, draft.text),
    element("div", { class: "reader-row", role: "radiogroup", "aria-label": "Colour" }, colours), box, fault, buttons,
  ], () => {
    if (isTyped()) tell("Save the note, or cancel to discard it.");
    return !isTyped();
  });
  // A browser lets a second Esc, or Back, close it all the same.
  dialog.addEventListener("close", () => {
    if (drafts(book).some((other) => isSame(draft, other))) say("The note is not saved. It waits under Highlights.");
  });
  return dialog;
}
