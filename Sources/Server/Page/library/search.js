// #/search?q=: titles, pages, lyrics and notes.
import { address, get } from "../api.js";
import { counted, element, fixture, marked } from "../dom.js";
import { anchored, endless } from "./endless.js";
import { emblem, linkTo, nothing, remarks } from "./tiles.js";

/**
 * @typedef {object} Hit
 * @property {import("./tiles.js").Item | null} item null for a song that was heard on a station
 * @property {number | null} page
 * @property {string | null} label
 * @property {string | null} section
 * @property {{id: number}} [note]
 * @property {{station: string}} [heard]
 * @property {Record<"title" | "credits" | "tags" | "passage", string[]>} marked every second piece is a match
 */

/**
 * @typedef {object} Found
 * @property {number} total
 * @property {Hit[]} hits
 * @property {Hit[]} near
 * @property {{typed: string, taken: string}[]} corrections
 * @property {string | null} suggestion
 * @property {string | null} advice
 * @property {string[]} notices
 * @property {boolean} more
 */

const PAGE_SIZE = 20;

/**
 * @param {import("../router.js").Visit} visit
 * @returns {Promise<import("../router.js").View>}
 */
export async function view(visit) {
  const q = (visit.query.get("q") || "").trim();
  const box = /** @type {HTMLInputElement} */ (fixture("search").firstElementChild);
  box.value = q;
  visit.signal.addEventListener("abort", () => { box.value = ""; });
  const content = element("div", { class: "library found" }, element("h1", { class: "unseen" }, "Search"));
  if (!q) {
    content.append(nothing("Search the library", element("p", {}, "Type words of a title, a page, lyrics or a note.")));
    return { title: "Search", content, onShown: () => box.focus() };
  }
  const exact = element("ul", { class: "hits" });
  const near = element("ul", { class: "hits" });
  const foot = await endless(visit, PAGE_SIZE, async (offset, limit) => {
    /** @type {Found} */
    const found = await get("search", { q, offset, limit }, visit.signal);
    if (!offset) content.append(summary(q, found), exact, near);
    if (found.near.length && !near.firstChild) near.before(nearHeading(found));
    exact.append(...found.hits.map(entry));
    near.append(...found.near.map(entry));
    return found.more;
  });
  content.append(foot);
  return { title: `“${q}”`, content, onShown: anchored(visit, content) };
}

/**
 * @param {string} q
 * @param {Found} found
 * @returns {HTMLElement}
 */
function summary(q, { total, near, suggestion, advice, notices }) {
  const guess = suggestion && element("p", {}, "Did you mean ",
    element("a", { href: address("#/search", { q: suggestion }) }, suggestion), "?");
  const said = remarks([advice, ...notices]);
  if (total) return element("div", {}, element("h2", {}, `${counted(total, "hit")} for “${q}”`), said);
  if (near.length) return element("div", {}, element("h2", {}, `No exact hit for “${q}”`), guess, said);
  return nothing(`Nothing matches “${q}”`, guess || element("p", {}, "Try fewer words, or other ones."), said);
}

/**
 * @param {Found} found
 * @returns {HTMLElement}
 */
function nearHeading({ corrections }) {
  const taken = corrections.map(({ typed, taken }) => `“${taken}” for “${typed}”`).join(" and ");
  return element("h3", {}, `Near hits, with ${taken || "other forms of the words or only some of them"}`);
}

/**
 * @param {Hit} hit
 * @returns {Record<string, string | undefined>}
 */
function target({ item, page, note, marked: { passage } }) {
  if (!item) return {};
  // As they stand there, which for a near hit is not as they were typed.
  const words = new Set(passage.filter((_, place) => place % 2).map((word) => word.replace(/["\\]/g, " ")));
  const q = [...words].map((word) => /[\s']/.test(word) ? `"${word}"` : word).join(" ");
  if (!page) return linkTo(item, q);
  return { href: address(`#/read/${item.id}`, note ? { note: note.id } : { page, q }) };
}

/**
 * @param {Hit} hit
 * @returns {HTMLElement}
 */
function entry(hit) {
  const { title, credits, tags, passage } = hit.marked;
  const kind = hit.heard ? `Heard on ${hit.heard.station}` : hit.note ? "Your note"
    : !hit.page && hit.item && hit.item.kind;
  const place = [
    kind && kind.charAt(0).toUpperCase() + kind.slice(1), hit.section !== title.join("") && hit.section,
    hit.page && `p. ${hit.label || hit.page}`,
  ].filter(Boolean).join(" · ");
  return element("li", {}, element(hit.item ? "a" : "div", { ...target(hit), class: "entry" },
    hit.item ? emblem(hit.item) : element("span", { class: "emblem" }, "♪"),
    element("span", {},
      element("span", { class: "title", dir: "auto" }, marked(title)),
      element("span", { class: "place" }, place, !hit.page && credits.join("") && [" · ", ...marked(credits)],
        !hit.page && tags.join("") && [" · tagged ", ...marked(tags)]),
      passage.join("") && element("span", { class: "passage", dir: "auto" }, marked(passage)))));
}
