// What keys and taps do.
import { attempt, say } from "../dom.js";
import { showContents, showGoTo, showHighlights } from "./panels.js";
import { moveSelection, selectFirstWord } from "./selecting.js";

/** @typedef {import("./reader.js").Reader} Reader */

/**
 * Space and the up and down keys are the browser's.
 * @type {Record<string, (reader: Reader) => unknown>}
 */
const KEYS = {
  ArrowLeft: (reader) => reader.turn(-1),
  ArrowRight: (reader) => reader.turn(1),
  Home: (reader) => reader.jump({ page: 1 }),
  End: (reader) => reader.jump({ page: reader.opening.pages }),
  "[": (reader) => reader.turnChapter(false),
  "]": (reader) => reader.turnChapter(true),
  "-": (reader) => reader.resize(-1),
  "+": (reader) => reader.resize(1),
  "=": (reader) => reader.resize(1),
  "/": (reader) => reader.finding.show(),
  t: showContents,
  g: showGoTo,
  m: showHighlights,
  i: (reader) => reader.opening.fixed && reader.showAs(!reader.flow.showsSheets),
  v: ({ flow, marking }) => {
    marking.isByKeys = selectFirstWord(flow);
    say(marking.isByKeys ? "Arrows move, Shift and arrows select more, h highlights." : "There is no text to select.");
  },
  h: (reader) => reader.marking.highlight(),
  a: (reader) => reader.marking.addNote(),
  Escape: (reader) => (reader.marking.selected ? reader.marking.deselect() : reader.node.classList.toggle("bare")),
};

/**
 * @param {Reader} reader
 * @param {AbortSignal} signal
 * @returns {void}
 */
export function listen(reader, signal) {
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    // Some keyboards need AltGr for brackets.
    const isChord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (!(target instanceof HTMLElement) || isChord) return;
    if (reader.node.querySelector("dialog[open]") || target.matches("input:not([type=range])")) return;
    if (reader.marking.isByKeys && key.startsWith("Arrow")) {
      event.preventDefault();
      return moveSelection(key, event.shiftKey);
    }
    if (event.shiftKey && key.length > 1) return;
    const isMove = /^(Arrow|Home|End)/.test(key);
    if (isMove && target.matches("input, pre, .wide")) return;
    const isOnMark = key === "Enter" && target.matches("mark[data-id]");
    if (!isOnMark && !Object.keys(KEYS).includes(key)) return;
    event.preventDefault();
    attempt(() => (isOnMark ? reader.marking.open(Number(target.dataset.id)) : KEYS[key](reader)));
  }, { signal });
  reader.flow.root.addEventListener("click", (event) => attempt(() => tap(reader, event)));
}

/**
 * @param {Reader} reader
 * @param {MouseEvent} event
 * @returns {unknown}
 */
function tap(reader, event) {
  if (!(event.target instanceof Element) || event.ctrlKey || event.metaKey) return;
  const link = event.target.closest("a");
  const mark = event.target.closest("mark[data-id]");
  const selection = getSelection();
  if (selection && !selection.isCollapsed) return link && event.preventDefault();
  if (link && link.dataset.toPage) {
    event.preventDefault();
    return reader.jump({ page: Number(link.dataset.toPage), block: Number(link.dataset.toBlock) });
  }
  if (link || event.target.closest(".reader-trouble, button") || reader.marking.selected) return;
  return mark ? reader.marking.open(Number(mark.getAttribute("data-id"))) : reader.node.classList.toggle("bare");
}
