// Saves the place soon after it comes to rest, and offers one that another device has saved meanwhile.
import { coded, describe, element, say } from "../dom.js";
import { compare } from "./book.js";
import { recall, remember } from "./device.js";

/** @typedef {import("./book.js").Point} Point */
/** @typedef {{point: Point, known: Point[], hasFailed: boolean}} Waiting a place that the server has not confirmed */

const REST_MILLISECONDS = 1000;
const LONGEST_UNSAVED_MILLISECONDS = 30000;
const RETRY_MILLISECONDS = 15000;
const MOST_KNOWN = 500;

export class PlaceKeeper {
  /**
   * @param {import("./book.js").Book} book
   * @param {Point | null} saved
   * @param {{here: () => Point, goTo: (point: Point) => Promise<unknown>}} reader
   * @param {AbortSignal} signal
   */
  constructor(book, saved, reader, signal) {
    /** @type {import("./book.js").Book} */
    this.book = book;
    /** @type {{here: () => Point, goTo: (point: Point) => Promise<unknown>}} */
    this.reader = reader;
    /** @type {AbortSignal} */
    this.signal = signal;
    /**
     * The last that the server confirmed, and those sent since, any of which may have arrived.
     * @type {Point[]}
     */
    this.known = saved ? [saved] : [];
    /** @type {{point: Point, since: number} | null} */
    this.unsaved = null;
    /**
     * Under which this browser keeps a place until the server has it.
     * @type {string}
     */
    this.name = `place ${book.id} ${book.format}`;
    /** @type {boolean} */
    this.isOffering = false;
    /** @type {number} */
    this.timer = 0;
    /** @type {HTMLElement} */
    this.banner = element("div", { class: "reader-banner", role: "status" });
    signal.addEventListener("abort", () => this.save());
    addEventListener("pagehide", () => this.save(), { signal });
    addEventListener("online", () => this.save(), { signal });
  }

  /**
   * Takes up the place that an earlier tab could not save, unless another has been saved since.
   * @param {number} pages
   * @returns {Point | null}
   */
  resume(pages) {
    /** @type {Waiting | null} */
    const waiting = recall(this.name);
    if (!waiting) return null;
    const { point, known, hasFailed } = waiting;
    if (point.page <= pages && this.known.every((saved) => known.some((each) => compare(each, saved) === 0))) {
      this.known = known;
      this.note(point);
      return point;
    }
    remember(this.name, null);
    if (hasFailed) say(`This browser had reached page ${point.page}, but the book has since been read elsewhere.`);
    return null;
  }

  /**
   * @param {Point} point
   * @returns {void}
   */
  note(point) {
    this.unsaved = { point, since: this.unsaved ? this.unsaved.since : Date.now() };
    clearTimeout(this.timer);
    if (Date.now() - this.unsaved.since > LONGEST_UNSAVED_MILLISECONDS) this.save();
    else this.timer = setTimeout(() => this.save(), REST_MILLISECONDS);
  }

  /** @returns {Promise<void>} */
  async save() {
    clearTimeout(this.timer);
    if (!this.unsaved || this.isOffering) return;
    const { point } = this.unsaved;
    const sent = { ...point };
    const known = [...this.known];
    this.unsaved = null;
    this.known.push(sent);
    if (this.known.length > MOST_KNOWN) this.known.splice(MOST_KNOWN / 2, 1);
    /** @type {Waiting} */
    const waiting = { point, known: [...this.known], hasFailed: false };
    remember(this.name, waiting);
    /** @param {Waiting | null} next unless a later place waits by now */
    const settle = (next) => {
      const kept = recall(this.name);
      if (kept && compare(kept.point, point) === 0) remember(this.name, next);
    };
    try {
      const reply = await this.book.change("PUT", "place", { ...point, known }, { keepalive: true });
      settle(null);
      if (!reply.saved) return this.offer(reply.place);
      this.known.splice(0, this.known.indexOf(sent));
      if (!this.isOffering) this.banner.replaceChildren();
    } catch (error) {
      settle({ ...waiting, hasFailed: true });
      if (this.signal.aborted || this.isOffering) return;
      if (this.known[this.known.length - 1] === sent) this.unsaved = this.unsaved || { point, since: Date.now() };
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.save(), RETRY_MILLISECONDS);
      this.banner.replaceChildren(element("p", {}, coded(`Your place is not saved yet. ${describe(error)}`)));
    }
  }

  /**
   * For when the user comes back to the tab.
   * @returns {Promise<void>}
   */
  async look() {
    if (this.unsaved && !this.isOffering) return this.save();
    const before = [...this.known];
    const { place } = await this.book.get("place", {}, this.signal);
    if (place && !before.some((point) => compare(point, place) === 0)) this.offer(place);
  }

  /**
   * Nothing is saved until the user has chosen.
   * @param {Point} place
   * @returns {void}
   */
  offer(place) {
    if (this.known.some((point) => compare(point, place) === 0)) return;
    this.isOffering = true;
    /** @param {boolean} goes */
    const choose = async (goes) => {
      if (goes) await this.reader.goTo(place);
      this.known = [place];
      this.isOffering = false;
      this.banner.replaceChildren();
      this.note(this.reader.here());
      await this.save();
    };
    this.banner.replaceChildren(
      element("p", {}, `You have since been on page ${place.page} somewhere else.`),
      element("button", { class: "primary", click: () => choose(true) }, "Go there"),
      element("button", { click: () => choose(false) }, "Stay here"));
  }
}
