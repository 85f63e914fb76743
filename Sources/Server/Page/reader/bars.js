// What stands above and below the text. It gives way while the user reads on.
import { element, icon } from "../dom.js";
import { iconButton } from "./panel.js";
import { showContents, showGoTo, showHighlights, showSettings } from "./panels.js";

const BACK = "M14.5 5l-7 7 7 7";
const LENS = "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.2 15.2L20 20";
const LIST = "M9 6.5h11M9 12h11M9 17.5h11M4.5 6.5h.5M4.5 12h.5M4.5 17.5h.5";
const PEN = "M4 20h16M6 16l1-4 8.5-8.5 3 3L10 15z";
const LETTERS = "M2.5 18L8 5l5.5 13M4.5 13.5h7M21 11.5V18M21 14.8a3 3.2 0 1 0 0 .1";
const SCROLL_TO_TOGGLE = 48;

export class Bars {
  /** @param {import("./reader.js").Reader} reader */
  constructor(reader) {
    const { item, pages } = reader.opening;
    /** @type {import("./reader.js").Reader} */
    this.reader = reader;
    /**
     * How far the user has scrolled in one direction.
     * @type {number}
     */
    this.travel = 0;
    /** @type {boolean} */
    this.isSliding = false;
    /** @type {HTMLElement} */
    this.section = element("p", { dir: "auto" });
    /** @type {HTMLElement} */
    this.page = element("button", { class: "plain page", title: "Go to a page", click: () => showGoTo(reader) });
    /** @type {HTMLElement} */
    this.back = element("button", { class: "return", hidden: true, click: () => history.back() });
    /** @type {HTMLInputElement} */
    this.slider = element("input", {
      type: "range", min: 1, max: pages, "aria-label": "Page", disabled: pages < 2,
      input: () => {
        this.isSliding = true;
        this.describe(Number(this.slider.value), reader.section({ page: Number(this.slider.value), offset: 0 }));
      },
      change: () => {
        this.isSliding = false;
        return reader.jump({ page: Number(this.slider.value) }).finally(() => this.update());
      },
    });
    /** @type {HTMLElement} */
    this.top = element("header", { class: "reader-top" },
      element("a", { class: "button plain", href: `#/books/${item.id}`, "aria-label": "Close the book" }, icon(BACK)),
      element("div", {}, element("h1", { dir: "auto" }, item.title), this.section),
      iconButton("Search this book", LENS, () => reader.finding.show()),
      iconButton("Contents", LIST, () => showContents(reader)),
      iconButton("Highlights", PEN, () => showHighlights(reader)),
      iconButton("Display", LETTERS, () => showSettings(reader)));
    /** @type {HTMLElement} */
    this.bottom = element("footer", { class: "reader-bottom" }, this.back, this.slider, this.page);
  }

  /** @returns {void} */
  update() {
    if (this.isSliding) return;
    const { page } = this.reader.flow.point;
    this.slider.value = String(page);
    this.describe(page, this.reader.section());
    const { from } = history.state || {};
    this.back.hidden = !from;
    this.back.textContent = `Back to page ${from}`;
  }

  /**
   * @param {number} page
   * @param {import("./book.js").Entry | undefined} section
   * @returns {void}
   */
  describe(page, section) {
    const { pages } = this.reader.opening;
    const { label } = this.reader.flow.page(page) || { label: "" };
    const printed = label && label !== String(page) ? ` (p. ${label})` : "";
    this.page.textContent = `${page} of ${pages}${printed} · ${Math.floor((100 * page) / pages)}%`;
    this.slider.setAttribute("aria-valuetext", `${page} of ${pages}${section ? `, ${section.title}` : ""}`);
    this.slider.style.setProperty("--done", `${(100 * (page - 1)) / Math.max(1, pages - 1)}%`);
    this.section.textContent = section ? section.title : "";
  }

  /**
   * @param {number} distance
   * @returns {void}
   */
  scrolled(distance) {
    this.travel = distance * this.travel > 0 ? this.travel + distance : distance;
    if (Math.abs(this.travel) > SCROLL_TO_TOGGLE) this.reader.node.classList.toggle("bare", this.travel > 0);
  }
}
