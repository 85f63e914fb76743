// Shows the view that the part of the address after # names, so that Back and bookmarks work.
import { get, hasStatus, NO_ANSWER } from "./api.js";
import { coded, describe, element, fixture } from "./dom.js";

/**
 * @typedef {object} Visit
 * @property {string[]} parts what stood for each `*` of the route
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal aborted when the user leaves the view
 * @property {Record<string, any>} kept what the view gave to `keep`, if the user has come back to it
 */

/**
 * @typedef {object} View
 * @property {string} title
 * @property {Node} content
 * @property {boolean} [isImmersed] whether it has the whole screen, and does its own scrolling
 * @property {() => void} [onShown]
 */

/**
 * @typedef {object} Route
 * @property {string} path such as `books/*`, where `*` is an id
 * @property {string} [place] the link of the navigation that it belongs under
 * @property {() => Promise<{view: (visit: Visit) => Promise<View>}>} load
 */

const FAILED = "That did not work";

/** @type {Route[]} */
let routes = [];
let leaving = new AbortController();
let scrollTimer = 0;

/**
 * @param {Route[]} table
 * @returns {void}
 */
export function start(table) {
  routes = table;
  history.scrollRestoration = "manual";
  addEventListener("hashchange", show);
  // Browsers limit how often the history may be written.
  addEventListener("scroll", () => {
    clearTimeout(scrollTimer);
    scrollTimer = setTimeout(() => keep({ scroll: scrollY }), 400);
  });
  addEventListener("click", () => keep({ scroll: scrollY }), true);
  show();
}

/**
 * Remembers something for when the user comes back to this entry of the history.
 * @param {Record<string, any>} values
 * @param {string} [hash] another address for the entry, which shows no other view
 * @returns {void}
 */
export function keep(values, hash) {
  history.replaceState({ ...history.state, ...values }, "", hash);
}

/**
 * Unlike a link, it loads the view again if the user is there already.
 * @param {string} hash
 * @returns {void}
 */
export function go(hash) {
  if (hash !== (location.hash || "#/")) return void (location.hash = hash);
  history.replaceState(null, "");
  show();
}

/**
 * Shows the view of the present address, afresh.
 * @returns {Promise<void>}
 */
export async function show() {
  clearTimeout(scrollTimer);
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [, path, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) || [];
  const parts = path.split("/");
  const route = routes.find((each) => fits(each.path.split("/"), parts));
  const kept = history.state || {};
  const main = fixture("view");
  main.setAttribute("aria-busy", "true");
  const view = await make(route, parts, { parts: [], query: new URLSearchParams(query), signal, kept });
  if (signal.aborted) return;
  document.title = `${view.title} · Shelf`;
  document.documentElement.classList.toggle("immersed", view.isImmersed === true);
  main.replaceChildren(view.content);
  main.removeAttribute("aria-busy");
  markPlace(route && route.place);
  // A screen reader says this when the focus arrives.
  main.setAttribute("aria-label", view.title);
  // A view may come late, or by itself with the next song, while the user is busy in the frame.
  if (!document.querySelector("#search :focus, #player :not(a):focus")) main.focus({ preventScroll: true });
  scrollTo(0, view.isImmersed ? 0 : kept.scroll || 0);
  if (view.onShown) view.onShown();
}

/**
 * @param {string[]} pattern
 * @param {string[]} parts
 * @returns {boolean}
 */
function fits(pattern, parts) {
  return pattern.length === parts.length
    && pattern.every((part, place) => part === "*" ? /^\d+$/.test(parts[place]) : part === parts[place]);
}

/**
 * @param {Route | undefined} route
 * @param {string[]} parts
 * @param {Visit} visit
 * @returns {Promise<View>}
 */
async function make(route, parts, visit) {
  if (!route) return notHere("There is nothing at this address.");
  const pattern = route.path.split("/");
  const module = await route.load().catch(() => null);
  // Only a reload makes a browser ask again for a module, and without the server it would leave no page at all.
  if (!module) return trouble(FAILED, NO_ANSWER, "Try again", () => get("holdings").then(() => location.reload()));
  try {
    // What a view ties to the signal would never be undone.
    visit.signal.throwIfAborted();
    return await module.view({ ...visit, parts: parts.filter((_, place) => pattern[place] === "*") });
  } catch (error) {
    // As for an old bookmark. The lines after the first advise the user of a terminal.
    if (hasStatus(error, 404)) return notHere(describe(error).split("\n")[0]);
    return trouble(FAILED, describe(error), "Try again", show);
  }
}

/**
 * @param {string} text
 * @returns {View}
 */
function notHere(text) {
  return trouble("Not here", text, "Home", () => go("#/"));
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} label of the way out
 * @param {() => unknown} click
 * @returns {View}
 */
function trouble(title, text, label, click) {
  const content = element("div", {},
    element("h1", {}, title), element("p", { class: "fault" }, coded(text)), element("button", { click }, label));
  return { title, content };
}

/**
 * @param {string | undefined} place
 * @returns {void}
 */
function markPlace(place) {
  for (const link of fixture("places").children) {
    if (link.getAttribute("href") === place) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}
