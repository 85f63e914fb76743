// Selecting to highlight, and changing highlights.
import { hasStatus } from "../api.js";
import { attempt, element, say } from "../dom.js";
import { recall, remember } from "./device.js";
import { COLOURS, drafts, editNote } from "./note.js";
import { stretchesOf } from "./points.js";

/** @typedef {import("./book.js").Highlight} Highlight */
/** @typedef {import("./note.js").Draft} Draft */

/** A tap on a button may end the selection before it counts as a click. */
const LINGER_MILLISECONDS = 350;
/** How far from the window's edge the bar would cover a selection, or the handles that a finger drags. */
const BAR_REACH = 160;
const ECHOED_LENGTH = 80;

export class Marking {
  /**
   * @param {import("./flow.js").Flow} flow
   * @param {HTMLElement} host for dialogs
   */
  constructor(flow, host) {
    /** @type {import("./flow.js").Flow} */
    this.flow = flow;
    /** @type {HTMLElement} */
    this.host = host;
    /** @type {{stretches: import("./book.js").Stretch[], text: string} | null} */
    this.selected = null;
    /**
     * Whether the arrow keys move the selection, and not the book.
     * @type {boolean}
     */
    this.isByKeys = false;
    /**
     * It tells a screen reader what those keys have selected.
     * @type {HTMLElement}
     */
    this.echo = element("span", { class: "unseen", role: "status" });
    /** @type {number} */
    this.timer = 0;
    /**
     * It counts loads, of which only the last is believed.
     * @type {number}
     */
    this.turn = 0;
    const swatches = COLOURS.map((colour) => element("button", {
      class: "swatch", "data-colour": colour, "aria-label": `Highlight in ${colour}`,
      click: () => this.highlight(colour),
    }));
    /** @type {HTMLElement} */
    this.bar = element("div", {
      class: "reader-selection", role: "group", "aria-label": "Selection", hidden: true,
      mousedown: (event) => event.preventDefault(),
    }, swatches, element("button", { class: "plain add-note", click: () => this.addNote() }, "Note"), this.echo);
    document.addEventListener("selectionchange", () => this.follow(), { signal: flow.signal });
  }

  /** @returns {Promise<void>} */
  async load() {
    const { book, signal } = this.flow;
    const turn = (this.turn += 1);
    /** @type {Highlight[]} */
    const all = [];
    for (let isWhole = false; !isWhole;) {
      const { highlights, total } = await book.get("highlights", { offset: all.length }, signal);
      all.push(...highlights);
      isWhole = highlights.length === 0 || all.length >= total;
    }
    if (turn === this.turn) this.show(all);
  }

  /**
   * Loads them, and shows why if that fails while the book is still open.
   * @returns {Promise<void>}
   */
  refresh() {
    return attempt(() => this.load().catch((error) => this.flow.signal.aborted || Promise.reject(error)));
  }

  /**
   * Shows, one after another, the notes that were typed and never saved.
   * @param {Draft[]} waiting
   * @returns {void}
   */
  recover([draft, ...rest] = drafts(this.flow.book)) {
    if (draft) this.edit(draft).addEventListener("close", () => this.recover(rest));
  }

  /**
   * @param {string} [colour] else the one that was used last
   * @returns {Promise<void>}
   */
  async highlight(colour = recall("colour") || COLOURS[0]) {
    const { selected } = this;
    if (!selected) return;
    this.bar.setAttribute("aria-busy", "true");
    await this.save({ ...selected, colour, note: "", seen: "" }).finally(() => this.bar.removeAttribute("aria-busy"));
    // Other words may have been selected meanwhile.
    if (this.selected && this.selected.text === selected.text) this.deselect();
  }

  /** @returns {void} */
  addNote() {
    const { selected } = this;
    this.deselect();
    if (selected) this.edit({ ...selected, colour: recall("colour") || COLOURS[0], note: "", seen: "" });
  }

  /**
   * @param {number} id
   * @returns {void}
   */
  open(id) {
    const highlight = this.flow.highlights.find((each) => each.id === id);
    if (!highlight) return;
    const { stretches, text, colour, note } = highlight;
    this.edit({ id, stretches, text, colour, note, seen: note });
  }

  /**
   * @param {Draft} draft
   * @returns {HTMLDialogElement}
   */
  edit(draft) {
    const { host, flow } = this;
    return editNote(host, flow.book, draft, { save: (typed) => this.save(typed), remove: (id) => this.remove(id) });
  }

  /**
   * @param {Draft} draft
   * @returns {Promise<void>}
   */
  async save({ id, stretches, colour, note, seen }) {
    const { book, highlights } = this.flow;
    const old = highlights.find((each) => each.id === id);
    if (old && old.colour === colour && note === seen) return;
    const create = async () => (await book.change("POST", "highlights", { stretches, colour, note })).highlight;
    const change = async () => {
      // Only what the user changed, since the rest may have been changed elsewhere.
      const changes = { ...(old && old.colour === colour ? {} : { colour }), ...(note === seen ? {} : { note, seen }) };
      const { notes: [changed] } = await book.change("PATCH", `notes/${id}`, changes);
      return { ...changed, ...old, stretches, colour: changed.colour, note: changed.note };
    };
    /** @type {Highlight} */
    const kept = await (id === undefined ? create() : change().catch((error) => {
      // It was removed elsewhere while the note was being typed.
      if (hasStatus(error, 404) && stretches.length > 0) return create();
      throw error;
    }));
    remember("colour", colour);
    this.changed([...this.flow.highlights.filter((each) => each.id !== id && each.id !== kept.id), kept]);
  }

  /**
   * @param {number} id
   * @returns {Promise<void>}
   */
  async remove(id) {
    await this.flow.book.change("DELETE", `notes/${id}`).catch((error) => {
      if (!hasStatus(error, 404)) throw error;
    });
    this.changed(this.flow.highlights.filter((each) => each.id !== id));
    say("Removed. In the terminal, undo brings it back.");
  }

  /**
   * The server's list follows, for its order and since one that is under way lacks this change.
   * @param {Highlight[]} highlights
   * @returns {void}
   */
  changed(highlights) {
    this.show(highlights);
    this.refresh();
  }

  /**
   * @param {Highlight[]} highlights
   * @returns {void}
   */
  show(highlights) {
    /** @param {Highlight[]} all */
    const looks = (all) => all.map((each) => each.id + each.colour).sort().join();
    if (this.turn > 1 && looks(highlights) !== looks(this.flow.highlights)) this.flow.sheets.redraw();
    this.flow.highlights = highlights;
    this.flow.paint();
  }

  /** @returns {void} */
  follow() {
    const selection = getSelection();
    const range = selection && !selection.isCollapsed && selection.getRangeAt(0);
    const stretches = range ? stretchesOf(this.flow.root, range) : [];
    const text = stretches.length > 0 ? String(selection).trim() : "";
    clearTimeout(this.timer);
    if (range && text) {
      const { top, bottom } = range.getBoundingClientRect();
      this.bar.classList.toggle("above", bottom > innerHeight - BAR_REACH && top > BAR_REACH);
    }
    if (text) this.select({ stretches, text });
    else this.timer = setTimeout(() => this.select(null), LINGER_MILLISECONDS);
  }

  /**
   * @param {Marking["selected"]} selected
   * @returns {void}
   */
  select(selected) {
    this.selected = selected;
    this.bar.hidden = selected === null;
    if (selected === null) this.isByKeys = false;
    this.echo.textContent = selected && this.isByKeys ? selected.text.slice(-ECHOED_LENGTH) : "";
  }

  /** @returns {void} */
  deselect() {
    const selection = getSelection();
    if (selection) selection.removeAllRanges();
    this.select(null);
  }
}
