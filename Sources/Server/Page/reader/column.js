// Some pages of a book that follow each other, as text or as real pages.
import { element } from "../dom.js";
import { setBlocks } from "./blocks.js";
import { join, leadOf } from "./joins.js";
import { paint } from "./paint.js";
import { all } from "./points.js";
import { Sheets } from "./sheets.js";

/** @typedef {import("./book.js").Page} Page */

const BATCH = 4;
const MOST_AT_ONCE = 20;

export class Column {
  /**
   * @param {import("./book.js").Book} book
   * @param {import("./book.js").Opening} opening
   * @param {string | null} words to mark
   * @param {AbortSignal} signal
   */
  constructor(book, opening, words, signal) {
    /** @type {import("./book.js").Book} */
    this.book = book;
    /** @type {import("./book.js").Opening} */
    this.opening = opening;
    /** @type {string | null} */
    this.words = words;
    /** @type {AbortSignal} */
    this.signal = signal;
    /** @type {boolean} */
    this.showsSheets = false;
    /** @type {Sheets} */
    this.sheets = new Sheets(book, signal);
    /**
     * In order, with no gap.
     * @type {{page: Page, node: HTMLElement, lead: import("./joins.js").Lead | null}[]}
     */
    this.shown = [];
    /** @type {import("./book.js").Highlight[]} */
    this.highlights = [];
    /** @type {HTMLElement} */
    this.root = element("article", { class: "reader-text", lang: opening.item.details.language || "" });
    /** @type {HTMLElement} */
    this.foot = element("div", { class: "reader-foot" });
  }

  /**
   * @param {number} number
   * @returns {Page | undefined}
   */
  page(number) {
    return this.shown.map((each) => each.page).find((page) => page.page === number);
  }

  /** @returns {void} */
  paint() {
    paint(this.root, this.highlights, this.words ? this.shown.flatMap((each) => each.page.matches) : []);
  }

  /** @returns {void} */
  unmark() {
    this.words = null;
    this.paint();
  }

  /**
   * How many pages to ask for. Finding the links of one page of a PDF may take a second.
   * @param {boolean} areSheets
   * @returns {number}
   */
  batch(areSheets) {
    return this.opening.format === "pdf" && !areSheets ? 1 : BATCH;
  }

  /**
   * @param {number} first
   * @param {number} count
   * @param {boolean} areSheets
   * @param {string | null} words to mark
   * @returns {Promise<Page[]>}
   */
  async load(first, count, areSheets, words = this.words) {
    const limit = Math.min(count, MOST_AT_ONCE, this.opening.pages - first + 1);
    const wish = areSheets ? { limit, bare: "true" } : { limit, q: words };
    /** @type {{pages: Page[]}} */
    const { pages } = await this.book.get(`pages/${first}`, wish, this.signal);
    // A page whose text cannot be read may still be drawn.
    return areSheets ? pages.map((page) => ({ ...page, error: null })) : pages;
  }

  /**
   * @param {Page[]} pages
   * @param {boolean} showsSheets
   * @param {string | null} words that are marked in them
   * @returns {void}
   */
  replace(pages, showsSheets, words) {
    this.words = words;
    this.showsSheets = showsSheets;
    this.root.classList.toggle("sheets", showsSheets);
    this.keepOnly(0, 0);
    this.add(pages, true);
  }

  /**
   * @param {Page[]} pages
   * @param {boolean} isAtEnd
   * @returns {void}
   */
  add(pages, isAtEnd) {
    const made = pages.map((page) => {
      const node = element("section", {}, this.contentOf(page));
      return { page, node, lead: leadOf(node) };
    });
    this.clearTrouble();
    this.shown[isAtEnd ? "push" : "unshift"](...made);
    this.root[isAtEnd ? "append" : "prepend"](...made.map((each) => each.node));
    join(this.shown);
    for (const link of all(this.root, "[data-to-page]:not([href])")) {
      link.setAttribute("href", `#/read/${this.book.id}?format=${this.book.format}&page=${link.dataset.toPage}`);
    }
    this.foot.classList.toggle("reached", this.page(this.opening.pages) !== undefined);
    this.paint();
  }

  /**
   * @param {Page} page
   * @returns {HTMLElement[]}
   */
  contentOf(page) {
    if (page.holder < page.page || page.blocks.length > 0) return setBlocks(page, this.book);
    if (this.opening.fixed && !page.error) return [this.sheets.make(page.page)];
    const place = { class: "at aside", "data-page": page.page, "data-offset": 0, "data-end": 1 };
    return [element("p", place, page.error || `Page ${page.page} has no text.`)];
  }

  /** @returns {void} */
  clearTrouble() {
    for (const notice of all(this.root, ":scope > .reader-trouble")) notice.remove();
  }

  /**
   * @param {number} start
   * @param {number} end
   * @returns {void}
   */
  keepOnly(start, end) {
    for (const { node, lead } of [...this.shown.splice(end), ...this.shown.splice(0, start)]) {
      this.sheets.forget(node);
      node.remove();
      if (lead) for (const member of lead.members) member.remove();
    }
    join(this.shown);
    this.foot.classList.toggle("reached", this.page(this.opening.pages) !== undefined);
  }
}
