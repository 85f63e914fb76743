// Selecting with keys, which a browser offers only in text that can be edited.
import { all, extent, nodeAt, rangeOf, scalars } from "./points.js";

/**
 * TypeScript's own type lacks the method.
 * @typedef {Selection & {modify: (how: string, direction: string, unit: string) => void}} Movable
 */

/** How near the window's edges the selection may come: clear of the bars. */
const MARGIN_ABOVE = 64;
const MARGIN_BELOW = 140;

/**
 * Selects the first word at or after the place.
 * @param {import("./flow.js").Flow} flow
 * @returns {boolean} whether there is one
 */
export function selectFirstWord({ root, point }) {
  const nodes = all(root, ".at");
  const here = nodeAt(root, point);
  const run = here && nodes.slice(nodes.indexOf(here)).find((node) => node.matches(".run"));
  const selection = /** @type {Movable | null} */ (getSelection());
  if (!run || !selection) return false;
  const text = scalars(run);
  const index = run === here ? Math.max(0, Math.min(point.offset - extent(run).offset, text.length - 1)) : 0;
  const range = rangeOf(run, text, index);
  if (!range) return false;
  selection.collapse(range.endContainer, range.endOffset);
  selectWordBefore(selection);
  return true;
}

/**
 * By a word sideways, and by a line up or down.
 * @param {string} key an arrow
 * @param {boolean} isExtending whether only its end moves
 * @returns {void}
 */
export function moveSelection(key, isExtending) {
  const selection = /** @type {Movable | null} */ (getSelection());
  const holder = selection && selection.focusNode && selection.focusNode.parentElement;
  if (!selection || !holder) return;
  const isByLine = key === "ArrowUp" || key === "ArrowDown";
  const onward = getComputedStyle(holder).direction === "rtl" ? "ArrowLeft" : "ArrowRight";
  const direction = key === "ArrowDown" || key === onward ? "forward" : "backward";
  if (isExtending) {
    selection.modify("extend", direction, isByLine ? "line" : "word");
  } else {
    if (key === onward) selection.collapseToEnd();
    else selection.collapseToStart();
    if (isByLine) selection.modify("move", direction, "line");
    if (isByLine || key === onward) selection.modify("move", "forward", isByLine ? "character" : "word");
    selectWordBefore(selection);
  }
  reveal(selection);
}

/**
 * @param {Movable} selection
 * @returns {void}
 */
function selectWordBefore(selection) {
  selection.modify("move", "backward", "word");
  selection.modify("extend", "forward", "word");
}

/**
 * @param {Selection} selection
 * @returns {void}
 */
function reveal({ focusNode, focusOffset }) {
  if (!focusNode) return;
  const range = new Range();
  range.setStart(focusNode, focusOffset);
  const [box] = range.getClientRects();
  if (box) scrollBy(0, Math.min(0, box.top - MARGIN_ABOVE) + Math.max(0, box.bottom - innerHeight + MARGIN_BELOW));
}
