// Real pages. Each is drawn only while it is near the window, at the screen's own resolution.
import { element, say } from "../dom.js";
import { all } from "./points.js";
import { trouble } from "./trouble.js";

const WIDTH_STEP = 400;
const WIDEST = 3200;
const PAUSE_MILLISECONDS = 80;

export class Sheets {
  /**
   * @param {import("./book.js").Book} book
   * @param {AbortSignal} signal
   */
  constructor(book, signal) {
    /** @type {import("./book.js").Book} */
    this.book = book;
    /**
     * The shape of the last that was drawn, which the next is likely to have.
     * @type {string}
     */
    this.shape = "1 / 1.4";
    /**
     * Those near the window.
     * @type {Map<HTMLElement, {width: number, request: AbortController}>}
     */
    this.near = new Map();
    /** @type {IntersectionObserver} */
    this.observer = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        if (target instanceof HTMLElement && isIntersecting) this.draw(target);
        else if (target instanceof HTMLElement) this.release(target);
      }
    }, { rootMargin: "50% 0px 150%" });
    let timer = 0;
    // Pinching resizes it too.
    (window.visualViewport || window).addEventListener("resize", () => {
      clearTimeout(timer);
      timer = setTimeout(() => this.sharpen(), 250);
    }, { signal });
    signal.addEventListener("abort", () => {
      this.observer.disconnect();
      for (const sheet of [...this.near.keys()]) this.release(sheet);
    });
  }

  /**
   * @param {number} page
   * @returns {HTMLElement}
   */
  make(page) {
    const sheet = element("div", { class: "at sheet", "data-page": page, "data-offset": 0, "data-end": 1 });
    sheet.style.aspectRatio = this.shape;
    this.observer.observe(sheet);
    return sheet;
  }

  /**
   * @param {HTMLElement} section which is being removed
   * @returns {void}
   */
  forget(section) {
    for (const sheet of all(section, ".sheet")) {
      this.observer.unobserve(sheet);
      this.release(sheet);
    }
  }

  /** @returns {void} */
  sharpen() {
    for (const [sheet, { width }] of [...this.near]) if (widthFor(sheet) > width) this.draw(sheet);
  }

  /** @returns {void} */
  redraw() {
    for (const sheet of [...this.near.keys()]) this.draw(sheet);
  }

  /**
   * @param {HTMLElement} sheet
   * @returns {void}
   */
  release(sheet) {
    const last = this.near.get(sheet);
    if (last) last.request.abort();
    this.near.delete(sheet);
    // Phones have little room for canvases, and are slow to take it back by themselves.
    for (const canvas of sheet.querySelectorAll("canvas")) canvas.width = 0;
    sheet.replaceChildren();
  }

  /**
   * On a canvas, since an `img` can neither send a locked book's password nor say why it failed.
   * @param {HTMLElement} sheet
   * @returns {Promise<void>}
   */
  async draw(sheet) {
    const last = this.near.get(sheet);
    if (last) last.request.abort();
    const [page, width, request] = [sheet.dataset.page, widthFor(sheet), new AbortController()];
    this.near.set(sheet, { width, request });
    // A page that is only scrolled past is not asked for.
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
    if (request.signal.aborted) return;
    try {
      const response = await this.book.fetch(`pages/${page}/image`, { width }, { signal: request.signal });
      const picture = await createImageBitmap(await response.blob());
      if (request.signal.aborted) return picture.close();
      const { width: across, height } = picture;
      const canvas = element("canvas", { width: across, height, role: "img", "aria-label": `Page ${page}` });
      const context = canvas.getContext("2d");
      if (context) context.drawImage(picture, 0, 0);
      picture.close();
      sheet.style.aspectRatio = this.shape = `${across} / ${height}`;
      sheet.replaceChildren(canvas);
      if (response.headers.get("X-Highlights") === "some") say(`Page ${page} has highlights that cannot be drawn.`);
    } catch (error) {
      if (!request.signal.aborted) sheet.replaceChildren(trouble(this.book, error, () => this.redraw()));
    }
  }
}

/**
 * In steps, so that the browser can use again what it has kept.
 * @param {HTMLElement} sheet
 * @returns {number}
 */
function widthFor(sheet) {
  const pixels = sheet.clientWidth * devicePixelRatio * (window.visualViewport ? window.visualViewport.scale : 1);
  return Math.min(WIDEST, Math.max(2, Math.ceil(pixels / WIDTH_STEP)) * WIDTH_STEP);
}
