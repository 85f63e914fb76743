// Requests to the server. Every address is relative, so the page works under any path of a proxy.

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

export class Refusal extends Error {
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
 * @param {"POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path below `api/`
 * @param {object} body
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
export function change(method, path, body = {}, options = {}) {
  return ask(path, { method, body: JSON.stringify(body), ...options });
}

/**
 * @param {string} path
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
async function ask(path, options) {
  const headers = { "X-Requested-With": "page", "Content-Type": "application/json" };
  const response = await fetch(`api/${path}`, { headers, ...options }).catch(() => {
    throw new Refusal("Shelf does not answer. Check your connection, and that it still serves.", 0);
  });
  // The same address then shows the form. A change does not reload, which would lose what was typed.
  if (response.status === 401 && !options.method) location.reload();
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  throw new Refusal((reply && reply.error) || `The server answered with status ${response.status}.`, response.status);
}
