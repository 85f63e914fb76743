// Searching within the book. The panel is as it was left when it is opened again, to go from hit to hit.
import { coded, counted, describe, element, marked } from "../dom.js";
import { showPanel } from "./panel.js";

/**
 * @typedef {object} Hit
 * @property {number} page
 * @property {number} offset
 * @property {number} block
 * @property {string} label
 * @property {string[]} passage every second piece is a match
 */

export class Finding {
  /** @param {import("./reader.js").Reader} reader */
  constructor(reader) {
    /** @type {import("./reader.js").Reader} */
    this.reader = reader;
    /**
     * What the list is of.
     * @type {string}
     */
    this.words = "";
    /**
     * The page from which more hits are to be asked for.
     * @type {number | null}
     */
    this.next = null;
    /** @type {Set<string>} */
    this.notices = new Set();
    /** @type {AbortController} */
    this.request = new AbortController();
    /** @type {HTMLDialogElement | null} */
    this.dialog = null;
    /** @type {HTMLInputElement} */
    this.box = element("input", {
      type: "search", value: reader.flow.words, placeholder: "Words in this book", "aria-label": "Words in this book",
      autofocus: true, autocomplete: "off", autocapitalize: "off", enterkeyhint: "search", dir: "auto",
      input: () => this.box.value === "" && this.search(),
      // The browser would empty the box first.
      keydown: (event) => {
        if (event.key !== "Escape" || event.isComposing) return;
        event.preventDefault();
        this.close();
      },
    });
    /** @type {HTMLElement} */
    this.status = element("p", { class: "quiet", role: "status" });
    /** @type {HTMLElement} */
    this.list = element("ol");
    /** @type {HTMLElement} */
    this.more = element("button", { class: "more", hidden: true, click: () => this.load() }, "Show more");
    reader.flow.signal.addEventListener("abort", () => this.request.abort());
  }

  /** @returns {Promise<void>} */
  async show() {
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      return this.search();
    };
    const form = element("form", { role: "search", submit }, this.box, element("button", { class: "primary" }, "Find"));
    this.dialog = showPanel(this.reader.node, "Search", "list finding", [form, this.status, this.list, this.more]);
    const current = this.list.querySelector("[aria-current]");
    // On a phone, the keyboard would cover the hits.
    if (current instanceof HTMLElement && matchMedia("(pointer: coarse)").matches) current.focus();
    else this.box.select();
    if (current) current.scrollIntoView({ block: "center" });
    if (this.box.value && !this.words) await this.search();
  }

  /** @returns {void} */
  close() {
    if (this.dialog) this.dialog.close();
  }

  /** @returns {Promise<void>} */
  async search() {
    this.request.abort();
    this.words = this.box.value.trim();
    this.next = 1;
    this.notices.clear();
    this.list.replaceChildren();
    this.status.replaceChildren();
    this.more.hidden = true;
    if (this.words) await this.load();
    else this.reader.flow.unmark();
  }

  /** @returns {Promise<void>} */
  async load() {
    this.request.abort();
    this.request = new AbortController();
    const { signal } = this.request;
    this.tell("Looking…");
    try {
      const { book } = this.reader.flow;
      /** @type {{hits: Hit[], next: number | null, notices: string[]}} */
      const { hits, next, notices } = await book.get("hits", { q: this.words, page: this.next }, signal);
      if (signal.aborted) return;
      const rows = hits.map((hit) => this.row(hit));
      this.list.append(...rows.map((row) => element("li", {}, row)));
      if (rows.length > 0 && this.more.matches(":focus")) rows[0].focus();
      this.next = next;
      this.more.hidden = next === null;
      for (const notice of notices) this.notices.add(notice);
      this.tell([this.summary(), ...this.notices].join(" "));
    } catch (error) {
      if (!signal.aborted) this.tell(describe(error), "fault");
    }
  }

  /** @returns {string} */
  summary() {
    const count = this.list.childElementCount;
    if (count > 0) return `${this.next === null ? "" : "The first "}${counted(count, "hit")}.`;
    const why = this.reader.opening.pictorial ? " Its pages are pictures, with little or no text." : "";
    return `Nothing in this book matches “${this.words}”.${why}`;
  }

  /**
   * @param {string} text
   * @param {string} kind
   * @returns {void}
   */
  tell(text, kind = "quiet") {
    this.status.className = kind;
    this.status.replaceChildren(...coded(text));
  }

  /**
   * @param {Hit} hit
   * @returns {HTMLElement}
   */
  row({ page, offset, block, label, passage }) {
    const { chapters } = this.reader;
    const section = chapters.filter((entry) => (Number(entry.page) - page || entry.block - block) <= 0).pop();
    const where = `Page ${page}${label && label !== String(page) ? ` (p. ${label})` : ""}`;
    const click = () => {
      for (const other of this.list.querySelectorAll("[aria-current]")) other.removeAttribute("aria-current");
      row.setAttribute("aria-current", "true");
      this.close();
      // Real pages cannot show marks.
      return this.reader.jump({ page, offset }, { words: this.words, showsSheets: false, height: innerHeight / 3 });
    };
    const row = element("button", { click },
      element("small", {}, where, section && " · ", section && element("bdi", {}, section.title)),
      element("span", { dir: "auto" }, marked(passage)));
    return row;
  }
}
