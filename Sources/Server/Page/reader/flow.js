// The book as one long column, of which only the pages near the window exist.
import { Column } from "./column.js";
import { heightOf, nodeAt, pointAt } from "./points.js";
import { trouble } from "./trouble.js";

/** @typedef {import("./book.js").Point} Point */
/**
 * @typedef {object} Showing
 * @property {number} [height] where in the window the target is to be
 * @property {boolean} [showsSheets]
 * @property {string | null} [words] to mark from now on
 */

/** The height in the window of the line that counts as the place: just under the bar. */
const LINE = 64;
const SCREENS_AHEAD = 3;
const SCREENS_KEPT = 6;
const RETRY_MILLISECONDS = 3000;

export class Flow extends Column {
  /**
   * @param {import("./book.js").Book} book
   * @param {import("./book.js").Opening} opening
   * @param {string | null} words to mark
   * @param {AbortSignal} signal
   */
  constructor(book, opening, words, signal) {
    super(book, opening, words, signal);
    /** @type {Point} */
    this.point = opening.start;
    /**
     * Where that is in the document, and how far the window was scrolled.
     * @type {{top: number, scroll: number}}
     */
    this.held = { top: 0, scroll: 0 };
    /**
     * It counts jumps, so that an answer for an earlier one is dropped.
     * @type {number}
     */
    this.turn = 0;
    /**
     * When more pages may be asked for.
     * @type {number}
     */
    this.freeAt = Infinity;
    /**
     * Told when the user has scrolled, and how far.
     * @type {(distance: number) => void}
     */
    this.onScroll = () => {};
    // A picture that arrives above, or a turned phone, must not move the line that is being read.
    const observer = new ResizeObserver(() => this.steady());
    observer.observe(this.root);
    signal.addEventListener("abort", () => observer.disconnect());
    addEventListener("scroll", () => this.scrolled(), { signal, passive: true });
  }

  /**
   * @param {import("./book.js").Target} target
   * @param {Showing} showing
   * @returns {Promise<boolean>} false if another jump has overtaken it
   */
  async goTo(target, { height = LINE, showsSheets = this.showsSheets, words = this.words } = {}) {
    const number = Math.max(1, Math.min(target.page, this.opening.pages));
    const turn = (this.turn += 1);
    const known = this.page(number);
    this.freeAt = Infinity;
    try {
      if (!known || !this.page(known.holder) || showsSheets !== this.showsSheets || words !== this.words) {
        this.root.setAttribute("aria-busy", "true");
        const pages = await this.load(number, this.batch(showsSheets), showsSheets, words);
        const { holder } = pages[0];
        if (holder < number) pages.unshift(...await this.load(holder, number - holder, showsSheets, words));
        if (turn !== this.turn || this.signal.aborted) return false;
        this.replace(pages, showsSheets, words);
      }
    } catch (error) {
      if (turn !== this.turn || this.signal.aborted) return false;
      throw error;
    } finally {
      if (turn === this.turn) {
        this.freeAt = 0;
        this.root.removeAttribute("aria-busy");
      }
    }
    const { starts } = this.page(number) || { starts: [] };
    const offset = target.block ? starts[Math.min(target.block, starts.length - 1)] : target.offset;
    this.point = { page: number, offset: offset || 0 };
    scrollBy(0, this.height() - height);
    this.hold();
    this.fill();
    return true;
  }

  /**
   * Makes a change of layout, and keeps the place where it is in the window.
   * @param {() => void} change
   * @returns {void}
   */
  keeping(change) {
    this.scrolled();
    const before = this.height();
    change();
    const distance = this.height() - before;
    if (Math.abs(distance) >= 1) scrollBy(0, distance);
    this.hold();
  }

  /**
   * So that a screen reader and the Tab key go on from the place, and Space scrolls and presses no button.
   * @returns {void}
   */
  focus() {
    const node = nodeAt(this.root, this.point);
    const block = node && node.closest("p, h2, li, dl > div, pre > div, tr, figure, .sheet");
    if (!(block instanceof HTMLElement)) return;
    block.tabIndex = -1;
    block.focus({ preventScroll: true });
  }

  /** @returns {number} */
  height() {
    const height = heightOf(this.root, this.point);
    return height === null ? LINE : height;
  }

  /** @returns {void} */
  hold() {
    this.held = { top: this.height() + scrollY, scroll: scrollY };
  }

  /** @returns {void} */
  steady() {
    if (this.shown.length === 0) return;
    const [distance, before] = [this.height() + scrollY - this.held.top, scrollY];
    if (Math.abs(distance) < 1) return;
    scrollBy(0, distance);
    this.held = { top: this.held.top + distance, scroll: this.held.scroll + scrollY - before };
    this.fill();
  }

  /** @returns {void} */
  scrolled() {
    this.steady();
    const distance = scrollY - this.held.scroll;
    if (this.shown.length === 0 || Math.abs(distance) < 2) return;
    const last = this.shown[this.shown.length - 1].page;
    const point = pointAt(this.root, LINE) || { page: last.page, offset: last.starts[last.starts.length - 1] || 0 };
    // A real page does not say which line is at the top, so the line that was known is kept.
    if (!this.showsSheets || point.page !== this.point.page) this.point = point;
    this.hold();
    this.onScroll(distance);
    this.fill();
  }

  /** @returns {Promise<void>} */
  async fill() {
    if (Date.now() < this.freeAt || this.shown.length === 0 || this.signal.aborted) return;
    const [first, last] = [this.shown[0].page.page, this.shown[this.shown.length - 1].page.page];
    const { top, bottom } = this.root.getBoundingClientRect();
    const isForward = last < this.opening.pages && bottom < innerHeight * (SCREENS_AHEAD + 1);
    if (!isForward && (first === 1 || top < -innerHeight * SCREENS_AHEAD)) return;
    const batch = this.batch(this.showsSheets);
    const from = isForward ? last + 1 : Math.max(1, first - batch);
    const turn = this.turn;
    this.freeAt = Infinity;
    try {
      const pages = await this.load(from, isForward ? batch : first - from, this.showsSheets);
      if (turn !== this.turn || this.signal.aborted) return;
      this.keeping(() => this.add(pages, isForward));
      this.trim();
      this.freeAt = 0;
      this.fill();
    } catch (error) {
      if (turn !== this.turn || this.signal.aborted) return;
      this.freeAt = Date.now() + RETRY_MILLISECONDS;
      const notice = trouble(this.book, error, () => {
        if (this.freeAt < Infinity) this.freeAt = 0;
        return this.fill();
      });
      this.keeping(() => {
        this.clearTrouble();
        this.root[isForward ? "append" : "prepend"](notice);
      });
    }
  }

  /**
   * Not while something is selected, which may have begun far away.
   * @returns {void}
   */
  trim() {
    const selection = getSelection();
    if (selection && !selection.isCollapsed) return;
    const reach = innerHeight * SCREENS_KEPT;
    const tops = this.shown.map(({ node, lead }) => (lead ? lead.members[0] : node).getBoundingClientRect().top);
    const start = Math.max(0, tops.filter((top) => top <= -reach).length - 1);
    const end = Math.max(start + 1, tops.filter((top) => top <= reach).length);
    this.keeping(() => this.keepOnly(start, end));
  }
}
