// Small things that the views of music share.
import { coded, element, icon } from "../dom.js";

/** @typedef {import("../api.js").Item & {cover: boolean}} Track */

const COVER_PIXELS = 480;

export const ICONS = {
  play: "M8 5.5v13l11-6.5z",
  pause: "M7 5.5h3v13H7zM14 5.5h3v13h-3z",
  stop: "M7 7h10v10H7z",
  next: "M6 6.5v11l9-5.5zM18 6.5v11",
  previous: "M18 6.5v11L9 12zM6 6.5v11",
  close: "M7 7l10 10M17 7L7 17",
  words: "M6 8h12M6 12h12M6 16h7",
  note: "M9 17V6l10-2v11M9 17a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0zM19 15a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0z",
  speaker: "M6.5 3.5h11v17h-11zM12 7.5v.1M15 14.5a3 3 0 1 1-6 0 3 3 0 0 1 6 0z",
  volume: "M4 9.5h3.5L12 6v12l-4.5-3.5H4zM15.5 9a4 4 0 0 1 0 6M18 6.5a8 8 0 0 1 0 11",
};

/**
 * @param {number | null | undefined} seconds
 * @returns {string} such as `3:07` or `1:02:00`, and empty if it is not known
 */
export function clock(seconds) {
  if (typeof seconds !== "number" || !Number.isFinite(seconds)) return "";
  const whole = Math.floor(Math.max(0, seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const start = hours ? `${hours}:${String(minutes).padStart(2, "0")}` : minutes;
  return `${start}:${String(whole % 60).padStart(2, "0")}`;
}

/**
 * @param {(string | number | null | undefined | false)[]} facts
 * @returns {string} those that are known, on one line
 */
export function joined(...facts) {
  return facts.filter(Boolean).join(" · ");
}

/**
 * Leaves text that is right alone, so that it stays selected and a screen reader does not say it again.
 * @param {HTMLElement} node
 * @param {string} text
 * @returns {void}
 */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * As `write`, for a message of the server.
 * @param {HTMLElement} node
 * @param {string} text
 * @returns {void}
 */
export function writeMessage(node, text) {
  const said = element("span", {}, coded(text));
  if (node.textContent !== said.textContent) node.replaceChildren(...said.childNodes);
}

/**
 * @param {keyof ICONS} picture
 * @param {string} label
 * @param {() => unknown} click
 * @returns {HTMLButtonElement}
 */
export function control(picture, label, click) {
  const button = element("button", { type: "button", class: "plain control", click });
  relabel(button, picture, label);
  return button;
}

/**
 * @param {HTMLElement} button
 * @param {keyof ICONS} picture
 * @param {string} label
 * @returns {void}
 */
export function relabel(button, picture, label) {
  if (button.dataset.picture !== picture) button.replaceChildren(icon(ICONS[picture]));
  button.dataset.picture = picture;
  button.title = label;
  button.setAttribute("aria-label", label);
}

/**
 * One size serves everywhere, so that each is fetched once.
 * @param {number} id
 * @returns {string}
 */
export function coverAddress(id) {
  return `api/items/${id}/cover?width=${COVER_PIXELS}`;
}

/**
 * The cover, over a sign that shows while there is none.
 * @param {{id: number, cover: boolean} | null} item
 * @param {keyof ICONS} sign
 * @returns {HTMLElement}
 */
export function sleeve(item, sign = "note") {
  const made = element("span", { class: "sleeve" }, icon(ICONS[sign]));
  if (item && item.cover) {
    made.append(element("img", {
      alt: "", loading: "lazy", fetchpriority: "low", src: coverAddress(item.id),
      error: (event) => event.target.remove(),
    }));
  }
  return made;
}

/**
 * A title over a quieter line.
 * @param {string} title
 * @param {string} below
 * @param {string} [href]
 * @returns {HTMLElement}
 */
export function caption(title, below, href) {
  return element(href ? "a" : "span", { class: "two-lines", href },
    element("span", { dir: "auto" }, title), element("span", { class: "quiet", dir: "auto" }, below));
}

/**
 * A slider between the time that has passed and the length. It stays where the user holds it.
 * @param {(seconds: number) => unknown} seek
 * @returns {{node: HTMLElement, show: (position: number, duration: number) => void}}
 */
export function timeline(seek) {
  const [passed, whole] = [element("span"), element("span")];
  let isHeld = false;
  /** @type {HTMLInputElement} */
  const slider = element("input", {
    type: "range", min: 0, max: 1, value: 0, "aria-label": "Position",
    input: () => {
      isHeld = true;
      write(passed, clock(slider.valueAsNumber));
    },
    change: () => {
      isHeld = false;
      return seek(slider.valueAsNumber);
    },
    // One that is let go where it began tells of no change.
    pointerup: () => setTimeout(() => (isHeld = false)),
    pointercancel: () => (isHeld = false),
  });
  return {
    node: element("div", { class: "timeline quiet" }, passed, slider, whole),
    show: (position, duration) => {
      if (isHeld) return;
      slider.max = String(Math.floor(duration));
      slider.value = String(Math.floor(position));
      slider.setAttribute("aria-valuetext", `${clock(position)} of ${clock(duration)}`);
      write(passed, clock(position));
      write(whole, clock(duration));
    },
  };
}
