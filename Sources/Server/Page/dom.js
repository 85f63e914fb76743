// Making elements. Text only ever becomes text nodes, and the page's policy forbids parsing any as HTML.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

const TOAST_MILLISECONDS = 6000;
let toastTimer = 0;

/**
 * A function listens to the event of its name, and what it throws is shown. False, null and undefined are left out.
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[Name]}
 */
export function element(name, attributes = {}, ...children) {
  const made = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(key, (event) => attempt(() => value(event)));
    else if (value === true) made.setAttribute(key, "");
    else if (value !== false && value !== null && value !== undefined) made.setAttribute(key, String(value));
  }
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

/**
 * @param {string} outline a path on a square of 24
 * @returns {SVGSVGElement}
 */
export function icon(outline) {
  const space = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(space, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(space, "path")).setAttribute("d", outline);
  return picture;
}

/**
 * One of those that index.html has.
 * @param {string} id
 * @returns {HTMLElement}
 */
export function fixture(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no ${id}.`);
  return found;
}

/**
 * Shows a line for a while, and a screen reader says it.
 * @param {string} text
 * @returns {void}
 */
export function say(text) {
  fixture("toast").replaceChildren(...coded(text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fixture("toast").replaceChildren(), TOAST_MILLISECONDS);
}

/**
 * Takes that line away, if it is the one that is shown.
 * @param {string} text
 * @returns {void}
 */
export function unsay(text) {
  if (fixture("toast").textContent === text) fixture("toast").replaceChildren();
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function describe(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * The server's sentences have commands in backquotes. Those inside quotation marks belong to a title, and stay.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function coded(text) {
  return text.split(/(“[^“”\n]*”|`[^`\n]+`)/).filter(Boolean)
    .map((piece) => /^`[^`\n]+`$/.test(piece) ? element("code", {}, piece.slice(1, -1)) : piece);
}

/**
 * @param {string[]} pieces of a passage, of which every second is a match
 * @returns {(Node | string)[]}
 */
export function marked(pieces) {
  return pieces.map((piece, place) => place % 2 ? element("mark", {}, piece) : piece);
}

/**
 * Runs the work, and shows why if it fails.
 * @param {() => unknown} work
 * @returns {Promise<void>}
 */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    say(describe(error));
  }
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string} such as `1,200 books`
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
