// What the lists of songs, albums and stations share: a filter, a way to jump, and their empty states.
import { address, get } from "../api.js";
import { attempt, coded, counted, describe, element, icon } from "../dom.js";
import { keep } from "../router.js";
import { longList } from "./long-list.js";
import { ICONS } from "./parts.js";

/**
 * @typedef {object} Listing
 * @property {"song" | "album" | "station"} noun
 * @property {string} hash the view's address
 * @property {string} advice for a library that has none
 * @property {(row: any, q: string) => HTMLElement} draw
 */

const TYPING_MILLISECONDS = 250;
const MOST_LETTERS = 40;

/**
 * @param {string} title
 * @returns {HTMLElement} the heading, with the way to the remote control
 */
export function masthead(title) {
  return element("div", { class: "music-head" }, element("h1", {}, title),
    element("a", { class: "button", href: "#/remote" }, icon(ICONS.speaker), "Remote"));
}

/**
 * @param {string} current
 * @returns {HTMLElement}
 */
export function songChoices(current) {
  return element("nav", { class: "choices", "aria-label": "Order" },
    [["#/songs", "A–Z"], ["#/songs/albums", "Albums"]].map(([href, name]) =>
      element("a", { href, "aria-current": href === current && "page" }, name)));
}

/**
 * @param {import("./long-list.js").LongList} list
 * @param {boolean} areLetters
 * @returns {HTMLElement}
 */
function jumper({ sections, reveal }, areLetters) {
  if (areLetters && sections.length <= MOST_LETTERS) {
    return element("nav", { class: "letter-row", "aria-label": "Jump to a letter" }, sections.map(({ title, start }) =>
      element("button", { type: "button", class: "plain", click: () => reveal(start) }, title)));
  }
  const label = areLetters ? "Jump to a letter" : "Jump to a tag";
  const select = element("select", { "aria-label": label, change: async () => {
    if (!select.value) return;
    await reveal(Number(select.value));
    // Arrow keys change a closed menu, and must be able to go on.
    select.focus({ preventScroll: true });
  } }, element("option", { value: "" }, `${label}…`),
  sections.map(({ title, start }) => element("option", { value: start }, title)));
  return select;
}

/**
 * @param {Listing} listing
 * @param {import("../router.js").Visit} visit
 * @returns {Promise<HTMLElement>}
 */
export async function filteredList({ noun, hash, advice, draw }, visit) {
  const jump = element("div", { class: "jump" });
  const body = element("div", { class: `of-${noun}s` });
  const status = element("p", { class: "quiet list-status", role: "status" });
  let listed = new AbortController();
  let timer = 0;
  const box = element("input", {
    type: "search", placeholder: `Filter ${noun}s`, "aria-label": `Filter ${noun}s`, autocomplete: "off",
    value: visit.query.get("q"),
    input: () => {
      clearTimeout(timer);
      timer = setTimeout(() => attempt(filter), TYPING_MILLISECONDS);
    },
  });

  /** @returns {Promise<void>} */
  async function filter() {
    // The box is still there while the next view loads, whose address it must not replace.
    if (visit.signal.aborted) return;
    keep({}, address(hash, { q: box.value.trim() }));
    await load();
  }

  /** @returns {Promise<void>} */
  async function load() {
    listed.abort();
    listed = new AbortController();
    const [{ signal }, q] = [listed, box.value.trim()];
    try {
      const list = await longList({
        load: async (offset, limit) => {
          const page = await get(`${noun}s`, { q, offset, limit }, signal);
          return { ...page, rows: page.items || page.albums };
        },
        draw: (row) => draw(row, q),
        onOutdated: load,
      }, signal);
      if (signal.aborted) return;
      body.replaceChildren(list.node);
      jump.replaceChildren(...(list.sections.length > 1 ? [jumper(list, noun === "song")] : []));
      box.hidden = !list.total && !q && document.activeElement !== box;
      // A station stands under each of its tags, so its rows are no count.
      status.textContent = !list.total ? (q ? `No ${noun} matches “${q}”.` : `No ${noun}s yet. ${advice}`)
        : noun === "station" ? "" : counted(list.total, noun);
    } catch (error) {
      if (signal.aborted) return;
      body.replaceChildren(element("p", { class: "fault", role: "alert" }, coded(describe(error))),
        element("button", { type: "button", click: load }, "Try again"));
      jump.replaceChildren();
      status.replaceChildren();
    }
  }

  visit.signal.addEventListener("abort", () => {
    clearTimeout(timer);
    listed.abort();
  });
  await load();
  return element("div", {}, element("div", { class: "list-filter" }, box, status), jump, body);
}
