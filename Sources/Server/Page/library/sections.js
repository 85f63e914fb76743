// A listing's sections, a page at a time.
import { get } from "../api.js";
import { element } from "../dom.js";
import { endless } from "./endless.js";
import { remarks, row, tile } from "./tiles.js";

/**
 * @typedef {object} Section
 * @property {string} title
 * @property {string} type
 * @property {number} count
 * @property {number} offset
 * @property {import("./tiles.js").Item[]} items
 */

/**
 * @typedef {object} Source
 * @property {string} path
 * @property {import("../api.js").Parameters} parameters
 * @property {(section: Section) => import("../dom.js").Child} heading
 * @property {(advice: string | null) => Node} ifEmpty
 */

const PAGE_SIZE = 60;

/**
 * @param {import("./endless.js").Stay} stay
 * @param {Source} source
 * @returns {Promise<Node>}
 */
export async function sections(stay, { path, parameters, heading, ifEmpty }) {
  const all = element("div", { class: "shelves" });
  const notices = element("div");
  /** @type {Map<string, {list: HTMLElement, ids: Set<number>}>} */
  const begun = new Map();
  let advice = null;
  const foot = await endless(stay, PAGE_SIZE, async (offset, limit) => {
    const page = await get(path, { ...parameters, offset, limit }, stay.signal);
    advice = page.advice;
    notices.replaceChildren(remarks(page.notices));
    page.sections.forEach(add);
    return page.more;
  });
  return begun.size ? element("div", {}, notices, all, foot) : ifEmpty(advice);

  /**
   * @param {Section} section
   * @returns {void}
   */
  function add(section) {
    const name = `${section.type} ${section.title}`;
    const isOfBooks = section.items.every((item) => item.kind === "book");
    const shown = begun.get(name)
      || { list: element("ul", { class: isOfBooks ? "tiles" : "entries" }), ids: new Set() };
    if (!begun.has(name)) {
      begun.set(name, shown);
      const made = all.appendChild(element("section", { "data-name": name }, heading(section), shown.list));
      // Small sections stand side by side.
      if (isOfBooks && section.count < 7 && made.children.length > 1) made.className = `few-${section.count}`;
    }
    // A change elsewhere can move an entry onto the next page too.
    for (const item of section.items.filter((each) => !shown.ids.has(each.id))) {
      shown.ids.add(item.id);
      const isInSeries = section.type === "series" && item.details.series === section.title;
      shown.list.append(isOfBooks ? tile(item, isInSeries ? item.details.series_index : undefined) : row(item));
    }
  }
}

/**
 * @param {{title: string, count: number}} section
 * @param {string} [href]
 * @returns {HTMLElement}
 */
export function countedHeading({ title, count }, href) {
  // A narrow heading may break after what joins the words of a tag.
  const words = title.replace(/[_/.]+/g, "$&\n").split("\n").flatMap((word) => [element("wbr"), word]).slice(1);
  return element("h2", {}, element(href ? "a" : "span", { href, dir: "auto", title }, words),
    count > 1 && element("small", {}, ` ${count.toLocaleString("en")}`));
}
