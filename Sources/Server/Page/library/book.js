// #/books/ID
import { get } from "../api.js";
import { counted, element, icon } from "../dom.js";
import { favouriteButton } from "../favourite.js";
import { ratingControl, statusControl, tagControl } from "./judging.js";
import { notesOf } from "./notes.js";
import { named } from "./shelving.js";
import { jacket, percentRead, progressLine, readings, webAddress } from "./tiles.js";

/** @typedef {{position: number | null, notes: number, lists: string[], drm?: string[]}} Particulars */
/** @typedef {import("./tiles.js").Item & Particulars} Book */

const DOWNLOAD = "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 19.5h14";
/** Those that have a place of their own. */
const SHOWN_ELSEWHERE = ["description", "series", "series_index", "rating", "status", "subtitle"];
const FIRST_DETAILS = ["publisher", "year", "language", "isbn", "doi"];

/**
 * @param {import("../router.js").Visit} visit
 * @returns {Promise<import("../router.js").View>}
 */
export async function view({ parts, signal }) {
  /** @type {Book} */
  const book = await get(`items/${parts[0]}`, {}, signal);
  if (book.kind !== "book") throw new Error(`“${book.title}” is a ${book.kind}, not a book.`);
  const { series, series_index: number, description, subtitle } = book.details;
  const facts = element("dl", { class: "facts" }, details(book));
  const tags = tagControl(book);
  const doings = element("div", {}, actions(book));
  const redraw = () => {
    doings.replaceChildren(actions(book));
    facts.replaceChildren(...details(book));
    tags.draw();
  };
  const notes = book.notes > 0 && notesOf(book, signal);
  const content = element("article", { class: "library book" },
    jacket(book, 640),
    element("header", {},
      element("h1", { dir: "auto" }, book.title), subtitle && element("p", { dir: "auto" }, subtitle),
      element("p", { dir: "auto" }, links("author", book.authors || [])),
      series && element("p", { class: "quiet" }, number && `Book ${number} of `, links("series", [series]))),
    element("div", { class: "rest" },
      doings,
      element("dl", { class: "judging" }, pair("Status", statusControl(book, redraw)),
        pair("Rating", ratingControl(book)), pair("Tags", tags.node)),
      description && element("p", { class: "blurb", dir: "auto" }, description),
      book.files.length > 0 && [element("h2", {}, "Download"), downloads(book)],
      element("h2", {}, "Details"), facts, notes));
  return { title: book.title, content };
}

/**
 * @param {string} by
 * @param {string[]} names
 * @returns {(Node | string)[]}
 */
function links(by, names) {
  return names.flatMap((name) => [", ", element("a", { href: named(by, name) }, name)]).slice(1);
}

/**
 * @param {Book} book
 * @returns {HTMLElement}
 */
function actions(book) {
  const source = webAddress(book.url);
  const isBegun = book.position !== null && book.status !== "finished";
  const drm = book.drm || [];
  const readable = readings(book).filter(({ format }) => !drm.includes(format));
  const read = readable.map(({ format, href }, place) => element("a", {
    class: place ? "button" : "button primary", href,
  }, place ? `Read the ${format.toUpperCase()}` : isBegun ? "Continue reading" : "Read"));
  // Without its word it could be taken for one of the rating's stars.
  const favourite = favouriteButton(book);
  favourite.append("Favourite");
  return element("div", {},
    element("div", { class: "actions" }, read.slice(0, 1), favourite, read.slice(1),
      !read.length && source && element("a", { class: "button", href: source, rel: "noreferrer" }, "Its web page")),
    drm.length > 0 && element("p", { class: "quiet" },
      read.length ? `Its ${drm.join(", ").toUpperCase()} cannot be read here, because of DRM. `
        : "This book has DRM, so it cannot be read here. ",
      "Download it for its seller's program or device, or add a copy without DRM."),
    !book.files.length && element("p", { class: "quiet" }, "The library has no file of this book. ",
      element("a", { href: "#/add" }, "Add one")),
    isBegun && soFar(book));
}

/**
 * The count of pages lags behind a file that was replaced, until that is indexed.
 * @param {Book} book
 * @returns {HTMLElement}
 */
function soFar(book) {
  const page = `Page ${book.position}`;
  if (book.pages && Number(book.position) > book.pages) return element("p", { class: "so-far" }, page);
  return element("p", { class: "so-far" }, progressLine(book),
    `${page}${book.pages ? ` of ${book.pages}` : ""} · ${percentRead(book)}%`);
}

/**
 * @param {Book} book
 * @returns {HTMLElement}
 */
function downloads(book) {
  return element("div", { class: "actions" }, book.files.map(({ format, pages }) => element("a", {
    class: "button", href: `api/items/${book.id}/files/${encodeURIComponent(format)}`, download: true,
  }, icon(DOWNLOAD), format.toUpperCase(), !!pages && element("small", { class: "quiet" }, counted(pages, "page")))));
}

/**
 * @param {Book} book
 * @returns {HTMLElement[]}
 */
function details(book) {
  const names = [...new Set([...FIRST_DETAILS, ...Object.keys(book.details)])]
    .filter((name) => book.details[name] && !SHOWN_ELSEWHERE.includes(name));
  return [
    ...names.flatMap((name) => pair(labelOf(name),
      element("bdi", {}, name === "language" ? language(book) : book.details[name]))),
    ...book.lists.length ? pair("Lists", links("list", book.lists)) : [],
    ...book.added ? pair("Added", new Date(book.added).toLocaleDateString("en-GB", { dateStyle: "long" })) : [],
  ];
}

/**
 * @param {string} name
 * @param {import("../dom.js").Child | import("../dom.js").Child[]} value
 * @returns {HTMLElement[]}
 */
function pair(name, value) {
  return [element("dt", {}, name), element("dd", {}, value)];
}

/**
 * @param {string} name of a detail
 * @returns {string}
 */
function labelOf(name) {
  const words = name.replace(/_/g, " ").replace(/\b(isbn|issn|doi|url|id|uuid|asin)\b/g, (word) => word.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/**
 * @param {Book} book
 * @returns {string} `French` for `fr`
 */
function language({ details }) {
  try {
    return new Intl.DisplayNames("en", { type: "language", fallback: "none" }).of(details.language) || details.language;
  } catch (notACode) {
    return details.language;
  }
}
