// #/: what is being read, the favourites and the newest.
import { get } from "../api.js";
import { counted, element } from "../dom.js";
import { anchored } from "./endless.js";
import { credits, jacket, nothing, percentRead, progressLine, readings, row, tile } from "./tiles.js";

/** @typedef {import("./tiles.js").Item} Item */

const MOST_READING = 6;
const MOST_NEW_ROWS = 6;

/**
 * @param {import("../router.js").Visit} visit
 * @returns {Promise<import("../router.js").View>}
 */
export async function view(visit) {
  /** @type {{reading: Item[], favourites: Item[], more_favourites: boolean, newest: Item[], holdings: object}} */
  const home = await get("home", {}, visit.signal);
  const holdings = Object.entries(home.holdings).map(([kinds, count]) => counted(count, kinds.slice(0, -1)));
  const others = home.newest.filter((item) => item.kind !== "book")
    .sort((one, other) => String(other.added).localeCompare(String(one.added))).slice(0, MOST_NEW_ROWS);
  const newBooks = home.newest.filter((item) => item.kind === "book");
  const hint = element("p", { class: "quiet" }, "Press the star of a book, a song or a station to keep it here.");
  const parts = [
    home.reading.length > 0 && part("Continue reading", home.reading.length > MOST_READING && "#/books?by=status",
      [element("ul", { class: "continuing" }, home.reading.slice(0, MOST_READING).map(card))]),
    part("Favourites", home.more_favourites && "#/favourites",
      home.favourites.length ? mixed(home.favourites) : [hint]),
    part("Newest", newBooks.length > 0 && "#/books?by=added", mixed([...newBooks, ...others])),
  ];
  const content = element("div", { class: "library home" },
    element("h1", { class: "unseen" }, "Home"), holdings.length ? parts : welcome(),
    element("footer", {}, element("span", { class: "quiet" }, holdings.join(" · ")),
      element("form", { method: "post", action: "sign-out" }, element("button", {}, "Sign out"))));
  return { title: "Home", content, onShown: anchored(visit, content) };
}

/**
 * @param {string} title
 * @param {string | false} href of all of them
 * @param {import("../dom.js").Child[]} content
 * @returns {HTMLElement}
 */
function part(title, href, content) {
  return element("section", { "data-name": title },
    element("header", {}, element("h2", {}, title),
      href && element("a", { href, "aria-label": `See all: ${title}` }, "See all")), content);
}

/**
 * @param {Item[]} items
 * @returns {import("../dom.js").Child[]}
 */
function mixed(items) {
  const books = items.filter((item) => item.kind === "book");
  const others = items.filter((item) => item.kind !== "book");
  return [
    books.length > 0 && element("ul", { class: "tiles strip" }, books.map((book) => tile(book))),
    others.length > 0 && element("ul", { class: "entries" }, others.map(row)),
  ];
}

/**
 * @param {Item} book
 * @returns {HTMLElement}
 */
function card(book) {
  // One without pages may have DRM, which its own page explains.
  const [reading] = book.pages ? readings(book) : [];
  return element("li", {}, element("a", { class: "entry", href: reading ? reading.href : `#/books/${book.id}` },
    jacket(book), element("span", {},
      element("span", { class: "title", dir: "auto" }, book.title),
      element("span", { class: "credits", dir: "auto" }, credits(book)),
      reading && element("span", { class: "so-far" }, progressLine(book), `${percentRead(book)}%`))));
}

/** @returns {HTMLElement} */
function welcome() {
  return nothing("Your shelf is empty",
    element("p", {}, "Drop in a book's file, or type a song's lyrics."),
    element("a", { class: "button primary", href: "#/add" }, "Add something"),
    element("p", {}, "For whole folders, use ", element("code", {}, "watch ~/Books ~/Music"), " in the terminal."));
}
