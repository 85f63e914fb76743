// Lays highlights and a search's matches over the runs of text.
import { element } from "../dom.js";
import { all, extent, scalars } from "./points.js";

/** @typedef {import("./book.js").Highlight} Highlight */
/** @typedef {{start: number, end: number, looks: string, highlight?: Highlight}} Cover */

/**
 * What each run was last given. One that needs no change is left alone, since it may be selected.
 * @type {WeakMap<HTMLElement, string>}
 */
const painted = new WeakMap();

/**
 * @param {HTMLElement} root
 * @param {Highlight[]} highlights
 * @param {import("./book.js").Stretch[]} matches
 * @returns {void}
 */
export function paint(root, highlights, matches) {
  /** @type {Map<number, Cover[]>} */
  const covers = new Map();
  const runs = all(root, ".run");
  for (const run of runs) covers.set(extent(run).page, []);
  /**
   * @param {import("./book.js").Stretch} stretch
   * @param {Highlight} [highlight]
   */
  const add = ({ from, to }, highlight) => {
    for (let page = from.page; page <= to.page; page += 1) {
      const own = covers.get(page);
      if (!own) continue;
      const [start, end] = [page === from.page ? from.offset : 0, page === to.page ? to.offset : Infinity];
      // The space that joins two pages stands at the end of the first.
      const goesOn = highlight && highlight.stretches.some((other) => other.from.page === page + 1);
      const looks = JSON.stringify([start, end, highlight && [highlight.id, highlight.colour, highlight.note]]);
      own.push({ start, end: goesOn ? end + 1 : end, looks, highlight });
    }
  };
  // Of two that overlap, the shorter is on top, or it could be neither seen nor tapped.
  for (const highlight of [...highlights].sort((one, other) => other.text.length - one.text.length)) {
    for (const stretch of highlight.stretches) add(stretch, highlight);
  }
  for (const match of matches) add(match);
  for (const run of runs) {
    const { page, offset, end } = extent(run);
    const own = (covers.get(page) || []).filter((cover) => cover.end > offset && cover.start < end);
    const state = own.map((cover) => cover.looks).join();
    if (state === (painted.get(run) || "")) continue;
    painted.set(run, state);
    run.replaceChildren(...pieces(scalars(run), page, offset, own));
  }
}

/**
 * @param {string[]} text
 * @param {number} page
 * @param {number} offset
 * @param {Cover[]} covers
 * @returns {(Node | string)[]}
 */
function pieces(text, page, offset, covers) {
  const edges = covers.flatMap((cover) => [cover.start - offset, cover.end - offset]);
  const cuts = [...new Set([0, text.length, ...edges.filter((edge) => edge > 0 && edge < text.length)])]
    .sort((one, other) => one - other);
  return cuts.slice(1).map((end, index) => {
    const start = offset + cuts[index];
    const over = covers.filter((cover) => cover.start <= start && cover.end > start);
    const words = text.slice(cuts[index], end).join("");
    const inner = over.some((cover) => !cover.highlight) ? element("mark", { class: "match" }, words) : words;
    const highlight = over.map((cover) => cover.highlight).filter(Boolean).pop();
    if (!highlight) return inner;
    const { from } = highlight.stretches[0];
    return element("mark", {
      class: highlight.note && "noted", "data-id": highlight.id, "data-colour": highlight.colour,
      title: highlight.note || null, tabindex: from.page === page && from.offset === start && 0,
    }, inner);
  });
}
