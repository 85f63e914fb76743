// How an item looks among others: a book as its cover, and anything else as a row.
import { address } from "../api.js";
import { coded, element, icon } from "../dom.js";

/** @typedef {import("../api.js").Item & {url?: string | null, channel?: string, added?: string}} Item */

const CLOTHS = 8;
/** @type {Record<string, string>} */
const OUTLINES = {
  book: "M12 6c-2-1.5-5-2-8-1.5V18c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5V4.5c-3-.5-6 0-8 1.5zv13",
  song: "M9 17V6l11-2v11M9 17a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0M20 15a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0",
  station: "M4 9h16v11H4zM6 9l11-5M7 13h3M7 16h3M17.5 14.5a2 2 0 1 1-4 0 2 2 0 0 1 4 0",
  video: "M3 6h18v12H3zM10 9l5 3-5 3z",
};
const READABLE = ["pdf", "epub", "mobi", "azw3", "fb2", "djvu", "cbz", "txt", "md", "html"];

/**
 * @param {Item} item
 * @returns {string} its authors, artist or channel
 */
export function credits(item) {
  return (item.authors || []).join(", ") || item.artist || item.channel || "";
}

/**
 * @param {Item} book
 * @returns {{format: string, href: string}[]} the files that Shelf reads, and where
 */
export function readings({ id, files }) {
  return files
    .map(({ format }, place) => ({ format, href: address(`#/read/${id}`, { format: place ? format : null }) }))
    .filter(({ format }) => READABLE.includes(format));
}

/**
 * @param {string | null | undefined} url
 * @returns {string | undefined} only if it is a web address, which cannot run anything
 */
export function webAddress(url) {
  return url && /^https?:\/\//i.test(url) ? url : undefined;
}

/**
 * The attributes of a link to an item.
 * @param {Item} item
 * @param {string} [words] to mark in a song
 * @returns {Record<string, string | undefined>}
 */
export function linkTo(item, words) {
  if (item.kind === "video") return { href: webAddress(item.url), target: "_blank", rel: "noreferrer" };
  if (item.kind === "station") return { href: `#/stations/${item.id}` };
  return { href: item.kind === "song" ? address(`#/songs/${item.id}`, { q: words }) : `#/books/${item.id}` };
}

/**
 * A cloth binding with the title and author, which the real cover replaces if there is one.
 * @param {Item} book
 * @param {number} width of the picture, in pixels
 * @returns {HTMLElement}
 */
export function jacket(book, width = 320) {
  // A series is bound alike.
  const name = book.details.series || book.title;
  const cloth = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0) % CLOTHS;
  const standIn = element("span", { class: `binding cloth-${cloth}` },
    element("b", { dir: "auto", class: book.title.length > 40 && "long" }, book.title),
    element("i", { dir: "auto" }, credits(book)));
  /** @type {HTMLElement} */
  const picture = element("img", {
    alt: "", loading: "lazy", decoding: "async",
    load: () => made.classList.add("pictured"), error: () => picture.remove(),
    src: `api/items/${book.id}/cover?width=${width}`,
  });
  /** @type {HTMLElement} */
  const made = element("span", { class: "jacket", "aria-hidden": "true" }, standIn, picture);
  return made;
}

/**
 * @param {Item} item
 * @returns {HTMLElement}
 */
export function emblem(item) {
  return item.kind === "book" ? jacket(item) : element("span", { class: "emblem" }, icon(OUTLINES[item.kind]));
}

/**
 * @param {Item} book
 * @returns {number} from 0 to 100
 */
export function percentRead(book) {
  return Math.floor((book.progress || 0) * 100 + 1e-9);
}

/**
 * @param {Item} book
 * @returns {HTMLElement}
 */
export function progressLine(book) {
  return element("progress", { max: 100, value: percentRead(book), "aria-label": `${percentRead(book)}% read` });
}

/**
 * @param {Item} book
 * @param {string} [number] its place in a series
 * @returns {HTMLElement}
 */
export function tile(book, number) {
  const star = book.favourite
    && element("span", { class: "starred", role: "img", "aria-label": "Favourite" }, "★\u00a0");
  const done = book.status === "finished" && element("span", { role: "img", "aria-label": "Finished" }, "✓ ");
  return element("li", {}, element("a", { ...linkTo(book), class: "tile", title: book.title },
    jacket(book), book.status === "reading" && progressLine(book),
    element("span", { class: "caption" },
      element("span", { class: "title", dir: "auto" }, star, number && `${number}. `, book.title),
      element("span", { class: "credits", dir: "auto" }, done, credits(book)))));
}

/**
 * @param {Item} item
 * @returns {HTMLElement}
 */
export function row(item) {
  return element("li", {}, element("a", { ...linkTo(item), class: "entry" }, emblem(item),
    element("span", {},
      element("span", { class: "title", dir: "auto" }, item.title),
      element("span", { class: "credits", dir: "auto" }, credits(item) || item.tags.join(", ") || item.kind))));
}

/**
 * @param {string} title
 * @param {import("../dom.js").Child[]} rest
 * @returns {HTMLElement}
 */
export function nothing(title, ...rest) {
  return element("div", { class: "nothing" }, icon(OUTLINES.book), element("h2", {}, title), rest);
}

/**
 * The server's sentences, which have commands in backquotes.
 * @param {(string | null)[]} lines
 * @returns {HTMLElement}
 */
export function remarks(lines) {
  return element("p", { class: "quiet remarks" }, coded(lines.filter(Boolean).join("\n")));
}
