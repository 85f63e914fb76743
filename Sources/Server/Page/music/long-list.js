// A list of any length. It has its whole height at once, and only the runs of rows near the screen are filled.
import { attempt, coded, describe, element } from "../dom.js";

/** @typedef {{title: string, type: string, count: number}} Section */
/** @typedef {{total: number, sections?: Section[], rows: any[]}} Batch */

/**
 * @typedef {object} Source
 * @property {(offset: number, limit: number) => Promise<Batch>} load
 * @property {(row: any, place: number) => HTMLElement} draw a list item of the height that the stylesheet expects
 * @property {() => unknown} onOutdated the list has another length now
 */

/**
 * @typedef {object} LongList
 * @property {HTMLElement} node
 * @property {number} total
 * @property {{title: string, start: number}[]} sections
 * @property {(place: number) => Promise<void>} reveal
 */

/** It fills the rows of a grid of two to six columns. */
const RUN = 120;
/** Runs that are only scrolled past are not asked for. */
const SETTLE_MILLISECONDS = 60;

/**
 * @param {Source} source
 * @param {AbortSignal} signal
 * @returns {Promise<LongList>}
 */
export async function longList(source, signal) {
  const first = await source.load(0, RUN);
  const { total } = first;
  /** @type {Map<number, string>} */
  const headings = new Map();
  const headingCounts = new Array(Math.ceil(total / RUN)).fill(0);
  let start = 0;
  for (const section of first.sections || []) {
    headings.set(start, section.title);
    headingCounts[Math.floor(start / RUN)] += 1;
    start += section.count;
  }
  const runs = headingCounts.map((count, number) => {
    const run = element("ul", { class: "row-run", role: "list", "data-number": number });
    run.style.setProperty("--rows", String(Math.min(RUN, total - number * RUN)));
    run.style.setProperty("--headings", String(count));
    return run;
  });
  /** @type {Map<number, Promise<Batch>>} */
  const batches = new Map([[0, Promise.resolve(first)]]);
  /** @type {Set<number>} */
  const near = new Set();
  let timer = 0;

  /**
   * @param {number} number
   * @returns {Promise<void>}
   */
  async function fill(number) {
    const run = runs[number];
    const asking = batches.get(number) || source.load(number * RUN, RUN);
    batches.set(number, asking);
    const batch = await asking.catch((error) => {
      batches.delete(number);
      const again = element("button", { type: "button", click: () => fill(number) }, "Try again");
      run.replaceChildren(element("li", { class: "unloaded" }, element("p", {}, coded(describe(error))), again));
    });
    if (!batch || signal.aborted || run.querySelector("[data-place]")) return;
    if (batch.total !== total) return void await source.onOutdated();
    run.replaceChildren(...batch.rows.flatMap((row, index) => {
      const place = number * RUN + index;
      const title = headings.get(place);
      const made = [source.draw(row, place)];
      if (title !== undefined) made.unshift(element("li", { class: "heading" }, element("h2", {}, title)));
      made[0].dataset.place = String(place);
      return made;
    }));
  }

  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      const number = Number(target.getAttribute("data-number"));
      if (isIntersecting) near.add(number);
      else near.delete(number);
      if (!isIntersecting && !target.contains(document.activeElement)) target.replaceChildren();
    }
    clearTimeout(timer);
    timer = setTimeout(() => near.forEach((number) => attempt(() => fill(number))), SETTLE_MILLISECONDS);
  }, { rootMargin: "150% 0px" });
  for (const run of runs) observer.observe(run);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    clearTimeout(timer);
  });
  if (total) await fill(0);

  return {
    node: element("div", { class: "long-list" }, runs),
    total,
    sections: [...headings].map(([place, title]) => ({ title, start: place })),
    reveal: async (place) => {
      const number = Math.floor(place / RUN);
      if (!runs[number]) return;
      await fill(number);
      const row = runs[number].querySelector(`[data-place="${place}"]`) || runs[number];
      row.scrollIntoView();
      row.setAttribute("tabindex", "-1");
      if (row instanceof HTMLElement) row.focus({ preventScroll: true });
    },
  };
}
