// Between the elements on the screen and the places in the book.
import { compare } from "./book.js";

/** @typedef {import("./book.js").Point} Point */
/** @typedef {import("./book.js").Stretch} Stretch */

/**
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export function all(root, selector) {
  return Array.from(/** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector)));
}

/**
 * @param {HTMLElement} node
 * @returns {{page: number, offset: number, end: number}}
 */
export function extent(node) {
  return { page: Number(node.dataset.page), offset: Number(node.dataset.offset), end: Number(node.dataset.end) };
}

/**
 * @param {HTMLElement} run
 * @returns {string[]}
 */
export function scalars(run) {
  return Array.from(run.textContent || "");
}

/**
 * Of one scalar of a run, which marks may have cut into several text nodes.
 * @param {HTMLElement} run
 * @param {string[]} text
 * @param {number} index
 * @returns {Range | null}
 */
export function rangeOf(run, text, index) {
  let units = text.slice(0, index).join("").length;
  const walker = document.createTreeWalker(run, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
    if (units < node.length) {
      const range = new Range();
      range.setStart(node, units);
      range.setEnd(node, Math.min(node.length, units + text[index].length));
      return range;
    }
    units -= node.length;
  }
  return null;
}

/**
 * Of that scalar, or of the nearest before it that takes room.
 * @param {HTMLElement} run
 * @param {string[]} text
 * @param {number} index
 * @returns {DOMRect}
 */
function boxOf(run, text, index) {
  for (let tried = index; tried >= 0; tried -= 1) {
    const range = rangeOf(run, text, tried);
    const boxes = range ? range.getClientRects() : [];
    // After a hyphen that the browser added, the first box is that hyphen's.
    if (boxes.length > 0) return boxes[boxes.length - 1];
  }
  return run.getBoundingClientRect();
}

/**
 * The first character that is mostly below a height of the window.
 * @param {HTMLElement} root
 * @param {number} height
 * @returns {Point | null}
 */
export function pointAt(root, height) {
  for (const section of all(root, "section")) {
    if (section.getBoundingClientRect().bottom <= height) continue;
    for (const node of all(section, ".at")) {
      if (node.getBoundingClientRect().bottom <= height) continue;
      const { page, offset } = extent(node);
      if (!node.matches(".run")) return { page, offset };
      const text = scalars(node);
      let [low, high] = [0, text.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        const box = boxOf(node, text, middle);
        if (box.top + box.height / 2 > height) high = middle;
        else low = middle + 1;
      }
      if (low < text.length) return { page, offset: offset + low };
    }
  }
  return null;
}

/**
 * What holds a point, or else the nearest text after it on its page, or else the page's last.
 * @param {HTMLElement} root
 * @param {Point} point
 * @returns {HTMLElement | undefined}
 */
export function nodeAt(root, point) {
  const nodes = all(root, `.at[data-page="${point.page}"]`);
  return nodes.find((each) => extent(each).end > point.offset) || nodes.pop();
}

/**
 * How far down the window a point is.
 * @param {HTMLElement} root
 * @param {Point} point
 * @returns {number | null}
 */
export function heightOf(root, point) {
  const node = nodeAt(root, point);
  if (!node) return null;
  const text = node.matches(".run") ? scalars(node) : [];
  const index = Math.max(0, Math.min(point.offset - extent(node).offset, text.length - 1));
  return (text.length > 0 ? boxOf(node, text, index) : node.getBoundingClientRect()).top;
}

/**
 * What a selection covers, in order. It passes over footnotes, unless it begins or ends in one.
 * @param {HTMLElement} root
 * @param {Range} range
 * @returns {Stretch[]}
 */
export function stretchesOf(root, range) {
  const pieces = all(root, ".run").filter((run) => range.intersectsNode(run)).map((run) => {
    const { page, offset, end } = extent(run);
    const length = scalars(run).length;
    const first = run.contains(range.startContainer) ? countTo(run, range.startContainer, range.startOffset) : 0;
    const last = run.contains(range.endContainer) ? countTo(run, range.endContainer, range.endOffset) : length;
    const isEmpty = first >= last || offset === end;
    const to = { page, offset: last === length ? end : offset + last };
    return { from: { page, offset: offset + first }, to, isEmpty, isFootnote: run.closest(".footnote") !== null };
  }).filter((piece) => !piece.isEmpty);
  const takesFootnotes = pieces.length > 0 && (pieces[0].isFootnote || pieces[pieces.length - 1].isFootnote);
  /** @type {Map<number, Stretch>} */
  const byPage = new Map();
  for (const { from, to, isFootnote } of pieces) {
    if (takesFootnotes || !isFootnote) byPage.set(from.page, { from: (byPage.get(from.page) || { from }).from, to });
  }
  return [...byPage.values()].sort((one, other) => compare(one.from, other.from));
}

/**
 * @param {HTMLElement} run
 * @param {Node} node
 * @param {number} position
 * @returns {number} the scalars of the run before that position
 */
function countTo(run, node, position) {
  const range = new Range();
  range.setStart(run, 0);
  range.setEnd(node, position);
  return Array.from(range.toString()).length;
}
