// Lists that grow as the user scrolls, and that are as they were left when the user comes back.
import { coded, describe, element } from "../dom.js";
import { keep } from "../router.js";

/** @typedef {import("../router.js").Visit} Visit */
/** @typedef {Pick<Visit, "signal" | "kept">} Stay */

const MOST_AT_ONCE = 1000;
const TYPING_MILLISECONDS = 250;

/**
 * Loads the start of a list, and returns what goes after it to load the rest.
 * @param {Stay} stay
 * @param {number} size of a page
 * @param {(offset: number, limit: number) => Promise<boolean>} load adds entries, and says whether more follow
 * @returns {Promise<HTMLElement>}
 */
export async function endless({ signal, kept }, size, load) {
  let loaded = 0;
  let hasMore = true;
  let isLoading = false;
  const wanted = kept.loaded || size;
  while (hasMore && loaded < wanted) {
    const limit = Math.min(wanted - loaded, MOST_AT_ONCE);
    hasMore = await load(loaded, limit);
    loaded += limit;
  }
  const fault = element("p", { class: "fault", role: "alert" });
  const button = element("button", { type: "button", click: next }, "Show more");
  const foot = element("div", { class: "onward", hidden: !hasMore }, fault, button);
  const watcher = new IntersectionObserver((seen) => {
    if (seen.some((each) => each.isIntersecting)) next();
  }, { rootMargin: "1200px" });
  watcher.observe(foot);
  signal.addEventListener("abort", () => watcher.disconnect());
  return foot;

  /** @returns {Promise<void>} */
  async function next() {
    if (isLoading || !hasMore) return;
    isLoading = true;
    try {
      hasMore = await load(loaded, size);
      loaded += size;
      if (signal.aborted) return;
      keep({ loaded });
      fault.replaceChildren();
      foot.hidden = !hasMore;
      // It may still be in sight, which only a fresh look reports.
      watcher.unobserve(foot);
      watcher.observe(foot);
    } catch (error) {
      fault.replaceChildren(...coded(describe(error)));
    } finally {
      isLoading = false;
    }
  }
}

/**
 * Remembers which link was followed. What the user does there may move it, as a new favourite does.
 * @param {Visit} visit
 * @param {HTMLElement} list
 * @returns {() => void} puts that link back where it was on the screen
 */
export function anchored({ kept }, list) {
  /** @type {(link: Element) => string} */
  const nameOf = (link) => {
    const section = link.closest("section");
    return `${link.getAttribute("href")} ${section && section.dataset.name}`;
  };
  list.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (link) keep({ anchor: nameOf(link), top: link.getBoundingClientRect().top });
  });
  return () => {
    const link = kept.anchor && [...list.querySelectorAll("a")].find((each) => nameOf(each) === kept.anchor);
    if (!link) return;
    scrollBy(0, link.getBoundingClientRect().top - kept.top);
    link.focus({ preventScroll: true });
    keep({ anchor: null });
  };
}

/**
 * A box that narrows a list as the user types. The address follows, and Back passes over what was typed.
 * @param {Visit} visit
 * @param {string} label
 * @param {(text: string) => string} addressOf
 * @param {(text: string, stay: Stay) => Promise<Node>} make
 * @returns {Promise<{box: HTMLElement, list: HTMLElement}>}
 */
export async function filtered(visit, label, addressOf, make) {
  let current = new AbortController();
  let timer = 0;
  visit.signal.addEventListener("abort", () => {
    clearTimeout(timer);
    current.abort();
  });
  const value = visit.query.get("q") || "";
  const list = element("div", {}, await make(value, { signal: current.signal, kept: visit.kept }));
  const input = element("input", {
    type: "search", value, placeholder: label, "aria-label": label, autocomplete: "off", autocapitalize: "off",
    input: () => {
      clearTimeout(timer);
      timer = setTimeout(renew, TYPING_MILLISECONDS);
    },
  });
  const box = element("form", {
    class: "narrow",
    submit: (event) => {
      event.preventDefault();
      clearTimeout(timer);
      return renew();
    },
  }, input);
  return { box, list };

  /** @returns {Promise<void>} */
  async function renew() {
    // The box is still there while the next view loads, whose address it must not replace.
    if (visit.signal.aborted) return;
    current.abort();
    current = new AbortController();
    const { signal } = current;
    const text = input.value.trim();
    keep({ loaded: 0 }, addressOf(text));
    const content = await make(text, { signal, kept: {} })
      .catch((error) => element("p", { class: "fault", role: "alert" }, coded(describe(error))));
    if (!signal.aborted) list.replaceChildren(content);
  }
}
