// The queue of Shelf's own player.
import { get } from "../api.js";
import { attempt, counted, element } from "../dom.js";
import { longList } from "./long-list.js";
import { caption, clock, control, write } from "./parts.js";
import { order } from "./shelf-player.js";

/** @typedef {import("./shelf-player.js").Status} Status */
/**
 * @typedef {{key: number, item: number, title: string | null, artist: string | null, duration: number | null}} Entry
 */

const REPEATS = { off: "Do not repeat", all: "Repeat all", one: "Repeat one" };
/** In a longer queue, the song that is on may be out of sight. */
const MOST_IN_SIGHT = 12;

/**
 * Its rows are asked for only when the player says that they have changed.
 * @param {AbortSignal} signal
 * @returns {{node: HTMLElement, show: (status: Status) => void}}
 */
export function queuePanel(signal) {
  let version = "";
  /** @type {number | null} */
  let position = null;
  /** @type {import("./long-list.js").LongList | null} */
  let list = null;
  let listed = new AbortController();
  signal.addEventListener("abort", () => listed.abort());

  const heading = element("h2", { tabindex: -1 }, "Queue");
  const count = element("span", { class: "quiet" });
  const rows = element("div");
  /** @type {HTMLButtonElement} */
  const shuffle = element("button", {
    type: "button", class: "shuffle",
    click: () => order("shuffle", { shuffle: shuffle.getAttribute("aria-pressed") !== "true" }),
  }, "Shuffle");
  /** @type {HTMLSelectElement} */
  const repeat = element("select", { "aria-label": "Repeat", change: () => order("repeat", { repeat: repeat.value }) },
    Object.entries(REPEATS).map(([value, name]) => element("option", { value }, name)));
  const find = element("button", { type: "button", click: () => list && list.reveal(position || 0) }, "Go to current");
  const clear = element("button", {
    type: "button", class: "clear", click: () => order("queue", {}, "DELETE"),
  }, "Clear");
  const node = element("section", { class: "queue", hidden: true },
    element("div", { class: "music-head" }, heading, count),
    element("div", { class: "sheet-actions" }, shuffle, repeat, clear, find), rows);

  /**
   * @param {Entry} entry
   * @param {number} place
   * @returns {HTMLElement}
   */
  function draw({ key, item, title, artist, duration }, place) {
    const name = title || "A song that was removed";
    return element("li", { class: "track", "aria-current": place === position && "true" },
      control("play", `Play ${name} on Shelf`, () => order(`queue/${key}/play`)),
      caption(name, artist || "", title ? `#/songs/${item}` : undefined),
      element("span", { class: "quiet length" }, clock(duration)),
      control("close", `Take ${name} out of the queue`, () => order(`queue/${key}`, {}, "DELETE")));
  }

  /** @returns {Promise<void>} */
  async function load() {
    listed.abort();
    listed = new AbortController();
    const own = listed.signal;
    try {
      const loaded = await longList({
        load: async (offset, limit) => {
          const page = await get("player/queue", { offset, limit }, own);
          return { total: page.total, rows: page.queue };
        },
        draw, onOutdated: load,
      }, own);
      if (own.aborted) return;
      if (rows.contains(document.activeElement)) heading.focus({ preventScroll: true });
      list = loaded;
      rows.replaceChildren(list.node);
    } catch (error) {
      if (own.aborted) return;
      version = "";
      throw error;
    }
  }

  return {
    node,
    show: (now) => {
      node.hidden = !now.queue_count || now.room !== null;
      position = now.queue_position;
      write(count, position === null ? counted(now.queue_count, "song")
        : `${(position + 1).toLocaleString("en")} of ${now.queue_count.toLocaleString("en")}`);
      shuffle.setAttribute("aria-pressed", String(now.shuffle));
      if (document.activeElement !== repeat) repeat.value = now.repeat;
      find.hidden = position === null || now.queue_count <= MOST_IN_SIGHT;
      const [before, current] = ["[aria-current]", `[data-place="${position}"]`].map((it) => rows.querySelector(it));
      if (before && before !== current) before.removeAttribute("aria-current");
      if (current) current.setAttribute("aria-current", "true");
      if (node.hidden || now.queue_version === version) return;
      version = now.queue_version;
      attempt(load);
    },
  };
}
