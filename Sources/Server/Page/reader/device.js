// What this browser remembers. It may refuse to, and then it lasts as long as the tab.

/** @type {Map<string, unknown>} */
const fallback = new Map();

/**
 * Several libraries may stand under one host.
 * @param {string} name
 * @returns {string}
 */
function key(name) {
  return `shelf ${location.pathname} ${name}`;
}

/**
 * @param {string} name
 * @returns {any} null if there is nothing
 */
export function recall(name) {
  try {
    return fallback.has(name) ? fallback.get(name) : JSON.parse(localStorage.getItem(key(name)) || "null");
  } catch (error) {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value null forgets it
 * @returns {void}
 */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(key(name));
    else localStorage.setItem(key(name), JSON.stringify(value));
    fallback.delete(name);
  } catch (error) {
    fallback.set(name, value);
  }
}
