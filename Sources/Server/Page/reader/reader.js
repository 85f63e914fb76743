// The view `#/read/ID`.
import { address, hasStatus } from "../api.js";
import { attempt, element, say } from "../dom.js";
import { keep, show } from "../router.js";
import { Bars } from "./bars.js";
import { Book } from "./book.js";
import { recall, remember } from "./device.js";
import { Finding } from "./finding.js";
import { Flow } from "./flow.js";
import { listen } from "./input.js";
import { Marking } from "./marking.js";
import { PlaceKeeper } from "./place.js";
import { heightOf } from "./points.js";
import { trouble } from "./trouble.js";

/** @typedef {import("./book.js").Point} Point */
/** @typedef {import("./book.js").Target} Target */

const SIZES = [0.8, 0.9, 1, 1.1, 1.25, 1.4, 1.6, 1.85, 2.2];

/**
 * @param {import("../router.js").Visit} visit
 * @returns {Promise<import("../router.js").View>}
 */
export async function view({ parts: [id], query, signal }) {
  const book = new Book(id, query.get("format"));
  try {
    const wish = { page: query.get("page"), q: query.get("q"), note: query.get("note") };
    /** @type {import("./book.js").Opening} */
    const opening = await book.get("reading", wish, signal);
    book.format = opening.format;
    const reader = new Reader(book, opening, query, signal);
    return { title: opening.item.title, content: reader.node, isImmersed: true, onShown: () => reader.begin() };
  } catch (error) {
    const title = hasStatus(error, 423) ? "A locked book" : "This book cannot be opened";
    const content = element("div", { class: "reader-closed" }, element("h1", {}, title), trouble(book, error, show),
      element("a", { href: `#/books/${id}` }, "About this book"));
    return { title, content, onShown: () => content.querySelectorAll("input").forEach((box) => box.focus()) };
  }
}

export class Reader {
  /**
   * @param {Book} book
   * @param {import("./book.js").Opening} opening
   * @param {URLSearchParams} query
   * @param {AbortSignal} signal
   */
  constructor(book, opening, query, signal) {
    /** @type {import("./book.js").Opening} */
    this.opening = opening;
    /** @type {import("./book.js").Entry[]} */
    this.chapters = opening.contents.filter((entry) => entry.page !== null)
      .sort((one, other) => Number(one.page) - Number(other.page) || one.block - other.block);
    /**
     * The page of a hit or a note, while the user has only looked around there.
     * @type {number | null}
     */
    this.visited = query.get("q") || query.get("note") ? opening.start.page : null;
    /** @type {string} */
    this.opened = location.hash;
    /**
     * The address that opens this file at its saved place.
     * @type {string}
     */
    this.hash = address(`#/read/${book.id}`, { format: query.has("format") || query.has("note") ? book.format : null });
    /** @type {HTMLElement} */
    this.node = element("div", { class: "reader" });
    /** @type {Flow} */
    this.flow = new Flow(book, opening, query.get("q"), signal);
    /** @type {Marking} */
    this.marking = new Marking(this.flow, this.node);
    /** @type {Finding} */
    this.finding = new Finding(this);
    /** @type {Bars} */
    this.bars = new Bars(this);
    /** @type {PlaceKeeper} */
    this.place = new PlaceKeeper(
      book, opening.place, { here: () => this.flow.point, goTo: (point) => this.jump(point) }, signal);
    const resumed = this.place.resume(opening.pages);
    if (resumed && !["page", "q", "note"].some((name) => query.get(name))) this.flow.point = opening.start = resumed;
    this.flow.foot.append(element("p", {}, "The end"),
      element("a", { class: "button", href: `#/books/${book.id}` }, "About this book"));
    this.node.append(
      this.bars.top, this.marking.bar, this.place.banner, this.bars.bottom, this.flow.root, this.flow.foot);
    this.flow.onScroll = (distance) => {
      this.bars.scrolled(distance);
      this.moved();
    };
    listen(this, signal);
    addEventListener("popstate", () => {
      const { point } = history.state || {};
      if (point && location.hash === this.hash) attempt(() => this.goTo(point));
    }, { signal });
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.place.save();
      else this.wake();
    }, { signal });
    addEventListener("focus", () => this.wake(), { signal });
  }

  /** @returns {Promise<void>} */
  async begin() {
    const { fixed, pictorial, start, notices } = this.opening;
    const { book, root, signal } = this.flow;
    const chosen = this.visited === null ? recall(`sheets ${book.id} ${book.format}`) : null;
    const showsSheets = fixed && (chosen === null ? pictorial : chosen);
    this.applySizes();
    this.bars.update();
    try {
      await this.flow.goTo(start, { showsSheets, height: this.visited === null ? undefined : innerHeight / 3 });
    } catch (error) {
      return root.replaceChildren(trouble(book, error, () => this.begin()));
    }
    if (signal.aborted) return;
    this.flow.focus();
    this.moved();
    if (notices.length > 0) say(notices.join("\n"));
    this.marking.recover();
    await this.marking.refresh();
  }

  /**
   * Catches up with other devices. A failure will show when something is to be saved.
   * @returns {void}
   */
  wake() {
    Promise.allSettled([this.place.look(), this.marking.load()]);
  }

  /**
   * The lines above a hit may be those of other pages.
   * @returns {boolean}
   */
  isVisiting() {
    if (this.visited === null) return false;
    const { point, root } = this.flow;
    const height = heightOf(root, this.opening.start);
    const isInSight = height !== null && height >= 0 && height < innerHeight;
    return isInSight || this.visited === point.page || this.visited === point.page + 1;
  }

  /** @returns {void} */
  moved() {
    const { point } = this.flow;
    this.bars.update();
    if (this.isVisiting()) return;
    this.visited = null;
    // Loading the address again must not go back to where this reading began.
    if (location.hash !== this.hash && location.hash === this.opened) keep({}, this.hash);
    this.place.note(point);
  }

  /**
   * @param {Target} target
   * @returns {Promise<void>}
   */
  async goTo(target) {
    if (!await this.flow.goTo(target)) return;
    this.flow.focus();
    this.moved();
  }

  /**
   * Goes there so that Back returns.
   * @param {Target} target
   * @param {import("./flow.js").Showing} [showing]
   * @returns {Promise<void>}
   */
  async jump(target, showing) {
    const { point } = this.flow;
    if (!await this.flow.goTo(target, showing)) return;
    keep({ point }, this.hash);
    history.pushState({ point: this.flow.point, from: point.page }, "");
    this.visited = null;
    this.node.classList.remove("bare");
    // Its arrow keys must go on working.
    if (!this.bars.slider.matches(":focus-visible")) this.flow.focus();
    this.moved();
  }

  /**
   * @param {number} count
   * @returns {Promise<void>}
   */
  turn(count) {
    return this.goTo({ page: this.flow.point.page + count });
  }

  /**
   * @param {boolean} isForward
   * @returns {Promise<void>}
   */
  async turnChapter(isForward) {
    const { point, showsSheets } = this.flow;
    // Going to another entry of the same real page would move nothing.
    const beyond = this.chapters.filter((entry) => (
      this.distance(entry, point) * (isForward ? 1 : -1) > 0 && !(showsSheets && entry.page === point.page)));
    const entry = isForward ? beyond[0] : beyond.pop();
    if (entry && entry.page) await this.goTo({ page: entry.page, block: entry.block });
  }

  /**
   * The entry of the contents that is in force. Of several that begin together, the innermost.
   * @param {Point} point
   * @returns {import("./book.js").Entry | undefined}
   */
  section(point = this.flow.point) {
    return this.chapters.filter((entry) => this.distance(entry, point) <= 0).pop();
  }

  /**
   * @param {import("./book.js").Entry} entry
   * @param {Point} point
   * @returns {number} above 0 if the entry begins after the point
   */
  distance(entry, point) {
    if (entry.page !== point.page) return Number(entry.page) - point.page;
    const { starts, top } = this.flow.page(point.page) || { starts: [], top: 0 };
    if (starts.length === 0) return 0;
    // A heading that has only a running head above it is at the top of its page.
    return Math.max(top, starts[Math.min(entry.block, starts.length - 1)]) - Math.max(top, point.offset);
  }

  /**
   * @param {boolean} showsSheets
   * @returns {Promise<void>}
   */
  async showAs(showsSheets) {
    const { book, point } = this.flow;
    if (await this.flow.goTo(point, { showsSheets })) remember(`sheets ${book.id} ${book.format}`, showsSheets);
    this.flow.focus();
    this.bars.update();
  }

  /**
   * Of the type, or of the real pages.
   * @param {number} steps
   * @returns {void}
   */
  resize(steps) {
    const name = this.flow.showsSheets ? "zoom" : "size";
    remember(name, SIZES[SIZES.indexOf(size(name)) + steps] || size(name));
    this.flow.keeping(() => this.applySizes());
    this.flow.sheets.sharpen();
    this.flow.fill();
  }

  /** @returns {void} */
  applySizes() {
    for (const name of ["size", "zoom"]) this.node.style.setProperty(`--${name}`, String(size(name)));
  }
}

/**
 * @param {string} name
 * @returns {number}
 */
function size(name) {
  return SIZES.includes(recall(name)) ? recall(name) : 1;
}
