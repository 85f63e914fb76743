// The ways to part the books, and the addresses of their sections.
import { address } from "../api.js";

/** @type {Record<string, {label: string, index?: string}>} */
export const ORDERS = {
  tag: { label: "Tags", index: "All tags" },
  title: { label: "Title", index: "A to Z" },
  author: { label: "Author", index: "All authors" },
  series: { label: "Series", index: "All series" },
  list: { label: "Lists", index: "All lists" },
  status: { label: "Status" },
  added: { label: "Newest" },
};

/**
 * The sections that stand for no name, and the queries that give their books.
 * @type {Record<string, string>}
 */
const QUERIES = {
  "favourites Favourites": "is:favourite", "untagged Untagged": "-has:tag",
  "author No author": "-has:author", "series No series": "-has:series",
};

/**
 * @param {URLSearchParams} query
 * @returns {string} a key of `ORDERS`
 */
export function orderIn(query) {
  return Object.keys(ORDERS).find((name) => name === query.get("by")) || "tag";
}

/**
 * @param {string} by
 * @param {string} name
 * @returns {string}
 */
export function named(by, name) {
  return address("#/books", { by, section: name });
}

/**
 * @param {string} by
 * @param {{title: string, type: string}} section
 * @returns {string}
 */
export function addressOfSection(by, { title, type }) {
  const q = QUERIES[`${type} ${title}`];
  return q ? address("#/books", { by: "title", q }) : named(by, title);
}
