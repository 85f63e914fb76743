// Orders for the player of Shelf itself, and news of it.
import { change, get } from "../api.js";
import { describe, element, icon, say } from "../dom.js";
import { takingTurns } from "../turns.js";
import { ICONS } from "./parts.js";
import { stop } from "./playback.js";

/**
 * As `now` prints it, and more.
 * @typedef {object} Status
 * @property {"playing" | "paused" | "connecting" | "stopped"} state
 * @property {string | null} station
 * @property {number | null} station_item
 * @property {string | null} title
 * @property {string | null} artist
 * @property {string | null} album
 * @property {import("./parts.js").Track | null} song
 * @property {number | null} position
 * @property {number | null} duration
 * @property {number} volume
 * @property {{name: string} | null} room
 * @property {"off" | "one" | "all"} repeat
 * @property {boolean} shuffle
 * @property {number} queue_count
 * @property {number | null} queue_position
 * @property {string} queue_version
 * @property {string | null} failure
 */

const POLL_MILLISECONDS = 2000;
const CONNECTING_MILLISECONDS = 500;

/** @type {Set<(status: Status) => void>} */
const watchers = new Set();
const inTurn = takingTurns();
let answeredOrders = 0;

/**
 * @param {string} path below `api/player/`
 * @param {object} [body]
 * @param {"POST" | "DELETE"} method
 * @returns {Promise<void>}
 */
export async function order(path, body, method = "POST") {
  const status = await inTurn(() => change(method, `player/${path}`, body));
  answeredOrders += 1;
  for (const watcher of watchers) watcher(status);
}

/**
 * Shelf takes over from this browser.
 * @param {{item: number} | {album: number}} what
 * @returns {Promise<void>}
 */
export async function playOnShelf(what) {
  await order("play", what);
  stop();
}

/**
 * Asks again after each answer, so there is never more than one question, and not while the tab is hidden.
 * @param {(status: Status) => void} show
 * @param {(trouble: string) => void} complain
 * @param {AbortSignal} signal
 * @returns {void}
 */
export function watch(show, complain, signal) {
  let timer = 0;
  let isAsking = false;

  /** @returns {Promise<void>} */
  async function ask() {
    clearTimeout(timer);
    if (isAsking || document.hidden || signal.aborted) return;
    isAsking = true;
    let wait = POLL_MILLISECONDS;
    const before = answeredOrders;
    try {
      const status = await get("player", {}, signal);
      // An order's answer is newer.
      if (before === answeredOrders) show(status);
      if (status.state === "connecting") wait = CONNECTING_MILLISECONDS;
    } catch (error) {
      if (!signal.aborted) complain(describe(error));
    }
    isAsking = false;
    clearTimeout(timer);
    timer = setTimeout(ask, wait);
  }

  /**
   * What an order has begun is soon looked at again.
   * @param {Status} status
   * @returns {void}
   */
  function hear(status) {
    show(status);
    clearTimeout(timer);
    timer = setTimeout(ask, CONNECTING_MILLISECONDS);
  }

  if (signal.aborted) return;
  watchers.add(hear);
  signal.addEventListener("abort", () => watchers.delete(hear));
  document.addEventListener("visibilitychange", ask, { signal });
  ask();
}

/**
 * @param {{item: number} | {album: number}} what
 * @param {string} name
 * @returns {HTMLElement[]}
 */
export function shelfButtons(what, name) {
  return [
    element("button", { type: "button", class: "on-shelf", click: async () => {
      await playOnShelf(what);
      location.hash = "#/remote";
    } }, icon(ICONS.speaker), "Play on Shelf"),
    element("button", { type: "button", class: "to-queue", "aria-label": "Queue on Shelf", click: async () => {
      await order("queue", what);
      say(`Added “${name}” to Shelf’s queue.`);
    } }, "Queue"),
  ];
}
