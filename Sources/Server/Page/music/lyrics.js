// A song's words. Timed ones follow what this browser plays.
import { element } from "../dom.js";
import { isOn } from "./bar.js";
import { follow, state } from "./playback.js";

/** @typedef {{time: number | null, text: string, marks: [number, number][]}} Line */

/** The page stays where the user has scrolled it for so long. */
const PATIENCE_MILLISECONDS = 5000;
/** A seek may land just before the time that was asked for. */
const EARLY_SECONDS = 0.05;

/**
 * @param {Line} line
 * @returns {(Node | string)[]}
 */
function marked({ text, marks }) {
  let reached = 0;
  const pieces = marks.flatMap(([from, to]) => {
    const before = text.slice(reached, from);
    reached = to;
    return [before, element("mark", {}, text.slice(from, to))];
  });
  return [...pieces, text.slice(reached)];
}

/**
 * @param {import("./parts.js").Track & {lines: Line[]}} song
 * @param {(seconds: number) => void} goTo
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function lyrics({ id, files, lines }, goTo, signal) {
  const canFollow = files.length > 0 && lines.some((line) => line.time !== null);
  const nodes = lines.map((line) => {
    if (!line.text.trim()) return element("p", { class: "rest" });
    if (!canFollow || line.time === null) return element("p", { dir: "auto" }, marked(line));
    return element("button", { type: "button", dir: "auto", click: () => goTo(line.time || 0) }, marked(line));
  });
  const all = element("section", { class: "lyrics", "aria-label": "Lyrics" });
  for (const node of nodes) all.append(node);
  if (!canFollow) return all;

  let current = -1;
  let restsUntil = lines.some((line) => line.marks.length) ? Date.now() + PATIENCE_MILLISECONDS : 0;
  for (const name of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    addEventListener(name, () => (restsUntil = Date.now() + PATIENCE_MILLISECONDS), { signal, passive: true });
  }
  follow(() => {
    const reached = isOn(id) ? state().position + EARLY_SECONDS : -Infinity;
    const sung = lines.map(({ time }) => time !== null && time <= reached).lastIndexOf(true);
    all.classList.toggle("following", sung >= 0);
    if (sung === current) return;
    if (current >= 0) nodes[current].removeAttribute("aria-current");
    current = sung;
    if (sung < 0) return;
    nodes[sung].setAttribute("aria-current", "true");
    const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth";
    if (Date.now() >= restsUntil) nodes[sung].scrollIntoView({ block: "center", behavior });
  }, signal);
  return all;
}
