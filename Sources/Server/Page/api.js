// Requests to the server. Every address is relative, so the page works under any path of a proxy.
import { say, unsay } from "./dom.js";
import { signInAgain } from "./sign-in.js";

/**
 * An item, as the commands print it.
 * @typedef {object} Item
 * @property {number} id
 * @property {"book" | "song" | "station" | "video"} kind
 * @property {string} title
 * @property {boolean} favourite
 * @property {string[]} tags
 * @property {Record<string, string>} details
 * @property {{format: string, pages: number | null}[]} files
 * @property {string[]} [authors]
 * @property {number | null} [pages]
 * @property {number | null} [progress]
 * @property {string | null} [status]
 * @property {string} [artist]
 * @property {number | null} [duration]
 * @property {string} [lyrics]
 */

/** @typedef {Record<string, string | number | null | undefined>} Parameters */

export const NO_ANSWER = "Shelf does not answer. Check your connection, and that it still serves.";
const WAITING = "Waiting for Shelf…";
const PATIENCE_MILLISECONDS = 1500;

class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the server was not reached
   */
  constructor(message, status) {
    super(message);
    /** @type {number} */
    this.status = status;
  }
}

/**
 * @param {unknown} error
 * @param {number} status
 * @returns {boolean}
 */
export function hasStatus(error, status) {
  return error instanceof Refusal && error.status === status;
}

/**
 * Leaves out the parameters that have no value.
 * @param {string} path
 * @param {Parameters} parameters
 * @returns {string}
 */
export function address(path, parameters = {}) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== null && value !== undefined && value !== "") query.set(name, String(value));
  }
  return String(query) ? `${path}?${query}` : path;
}

/**
 * @param {string} path below `api/`
 * @param {Parameters} [parameters]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export function get(path, parameters, signal) {
  return ask(address(path, parameters), { signal });
}

/**
 * It may have to wait for an import, and then says so.
 * @param {"POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path below `api/`
 * @param {object} body
 * @returns {Promise<any>}
 */
export function change(method, path, body = {}) {
  const timer = setTimeout(() => say(WAITING), PATIENCE_MILLISECONDS);
  return ask(path, { method, body: JSON.stringify(body) }).finally(() => {
    clearTimeout(timer);
    unsay(WAITING);
  });
}

/**
 * @param {string} path
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
async function ask(path, options) {
  const response = await request(`api/${path}`, options);
  const reply = await response.json().catch(() => null);
  if (reply) return reply;
  throw new Refusal(`The server answered with status ${response.status}.`, response.status);
}

/**
 * If the sign-in has ended, it asks for the password and then tries again.
 * @param {string} url
 * @param {RequestInit} options
 * @param {Record<string, string>} ownHeaders
 * @returns {Promise<Response>} only one that says it went well
 */
export async function request(url, options, ownHeaders = {}) {
  const headers = { "X-Requested-With": "page", "Content-Type": "application/json", ...ownHeaders };
  const response = await fetch(url, { headers, ...options }).catch(() => {
    throw new Refusal(NO_ANSWER, 0);
  });
  if (response.ok) return response;
  if (response.status === 401) return signInAgain().then(() => request(url, options, ownHeaders));
  const reply = await response.json().catch(() => null);
  throw new Refusal((reply && reply.error) || `The server answered with status ${response.status}.`, response.status);
}
