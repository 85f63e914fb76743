// One file of a book, as the server gives it.
import { address, request } from "../api.js";

/**
 * @typedef {{page: number, offset: number}} Point the offset counts Unicode scalars, and not UTF-16 units
 * @typedef {{page: number, offset?: number, block?: number}} Target
 * @typedef {{from: Point, to: Point}} Stretch
 * @typedef {{title: string, page: number | null, block: number, depth: number}} Entry
 */

/**
 * @typedef {object} Run
 * @property {number} page
 * @property {number} offset
 * @property {number} end
 * @property {string} text
 * @property {boolean} [emphasis]
 * @property {boolean} [strong]
 * @property {boolean} [code]
 * @property {boolean} [break]
 * @property {Target} [link]
 * @property {string} [address]
 */

/**
 * @typedef {object} Block
 * @property {"heading" | "paragraph" | "item" | "term" | "code" | "row" | "picture" | "quotation" | "verse"} kind
 * @property {number} block
 * @property {number} offset
 * @property {number} indent
 * @property {Run[][]} parts
 * @property {boolean} [close]
 * @property {boolean} [footnote]
 * @property {boolean} [picture]
 * @property {boolean} [rtl]
 */

/**
 * @typedef {object} Page
 * @property {number} page
 * @property {string} label
 * @property {number} holder
 * @property {number[]} starts
 * @property {number} top
 * @property {Block[]} blocks
 * @property {Stretch[]} matches
 * @property {string | null} error
 */

/**
 * @typedef {object} Highlight
 * @property {number} id
 * @property {number | null} page
 * @property {string} text
 * @property {string} note
 * @property {string} colour
 * @property {Stretch[]} stretches
 */

/**
 * @typedef {object} Opening
 * @property {import("../api.js").Item} item
 * @property {string} format
 * @property {string[]} formats
 * @property {number} pages
 * @property {boolean} fixed
 * @property {boolean} pictorial
 * @property {Entry[]} contents
 * @property {Point | null} place
 * @property {Point} start
 * @property {string[]} notices
 */

/** @typedef {import("../api.js").Parameters} Parameters */

/**
 * Those of locked books, by id, for as long as the tab lives.
 * @type {Map<string, string>}
 */
export const passwords = new Map();

/**
 * @param {Point} one
 * @param {Point} other
 * @returns {number} below 0 if the first comes first
 */
export function compare(one, other) {
  return one.page - other.page || one.offset - other.offset;
}

export class Book {
  /**
   * @param {string} id
   * @param {string | null} format
   */
  constructor(id, format) {
    /** @type {string} */
    this.id = id;
    /** @type {string | null} */
    this.format = format;
  }

  /**
   * @param {string} path
   * @param {Parameters} parameters
   * @returns {string}
   */
  address(path, parameters = {}) {
    return address(`api/books/${encodeURIComponent(this.id)}/${path}`, { format: this.format, ...parameters });
  }

  /**
   * @param {string} path
   * @param {Parameters} [parameters]
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>}
   */
  async get(path, parameters, signal) {
    return (await this.fetch(path, parameters, { signal })).json();
  }

  /**
   * @param {"POST" | "PUT" | "PATCH" | "DELETE"} method
   * @param {string} path
   * @param {object} body
   * @param {RequestInit} options
   * @returns {Promise<any>}
   */
  async change(method, path, body = {}, options = {}) {
    return (await this.fetch(path, {}, { method, body: JSON.stringify(body), ...options })).json();
  }

  /**
   * @param {string} path
   * @param {Parameters | undefined} parameters
   * @param {RequestInit} options
   * @returns {Promise<Response>}
   */
  fetch(path, parameters, options) {
    const password = passwords.get(this.id);
    const headers = password ? { "X-Book-Password": encodeURIComponent(password) } : undefined;
    return request(this.address(path, parameters), options, headers);
  }
}
