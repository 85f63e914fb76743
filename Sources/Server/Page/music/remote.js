// The remote control for what Shelf itself plays.
import { element, icon } from "../dom.js";
import { control, ICONS, joined, relabel, sleeve, timeline, write, writeMessage } from "./parts.js";
import { queuePanel } from "./queue.js";
import { order, watch } from "./shelf-player.js";

/** @typedef {import("./shelf-player.js").Status} Status */

const TICK_MILLISECONDS = 500;
const STATES = { playing: "Playing on Shelf", paused: "Paused", connecting: "Connecting…", stopped: "Stopped" };

/**
 * @param {Status} now
 * @returns {[string, string]} the name of what is on, and the line below it
 */
function names({ state, station, title, artist, album, song }) {
  if (station) return title ? [title, joined(artist, station)] : [station, ""];
  if (song) return [song.title, joined(song.artist, song.details.album)];
  return state === "stopped" ? ["Nothing is playing", ""] : [title || "Something with no name", joined(artist, album)];
}

/**
 * @param {import("../router.js").Visit} visit
 * @returns {Promise<import("../router.js").View>}
 */
export async function view({ signal }) {
  /** @type {Status | null} */
  let now = null;
  let seenAt = 0;
  let pictured = "";
  let isTurningVolume = false;

  /** @returns {boolean} */
  const isSounding = () => now !== null && (now.state === "playing" || now.state === "connecting");
  const picture = element("div", {}, sleeve(null, "speaker"));
  const [doing, below] = [element("p", { class: "quiet doing" }), element("p", { dir: "auto" })];
  const name = element("a", { dir: "auto" });
  const trouble = element("p", { class: "fault", role: "alert" });
  const advice = element("p", { class: "quiet", hidden: true },
    "Choose “Play on Shelf” for a ", element("a", { href: "#/songs" }, "song"), " or an ",
    element("a", { href: "#/songs/albums" }, "album"), ", or pick a ", element("a", { href: "#/stations" }, "station"),
    ". The sound comes from the computer that runs Shelf.");
  const time = timeline((seconds) => order("seek", { seconds }));
  const back = control("previous", "Previous song", () => order("back"));
  const toggle = control("play", "Play", () => order(isSounding() ? "pause" : "resume"));
  const skip = control("next", "Next song", () => order("skip"));
  const stop = control("stop", "Stop", () => order("stop"));
  toggle.classList.add("main");
  /** @type {HTMLInputElement} */
  const volume = element("input", {
    type: "range", min: 0, max: 100, step: 5, "aria-label": "Volume",
    input: () => (isTurningVolume = true),
    pointercancel: () => (isTurningVolume = false),
    blur: () => (isTurningVolume = false),
    change: () => {
      const sent = volume.valueAsNumber;
      // Answers to earlier steps must not pull it back.
      return order("volume", { volume: sent }).finally(() => {
        if (volume.valueAsNumber === sent) isTurningVolume = false;
      });
    },
  });
  const controls = element("fieldset", { disabled: true, "aria-label": "Controls" }, time.node,
    element("div", { class: "transport" }, back, toggle, skip, stop),
    element("div", { class: "timeline quiet" }, icon(ICONS.volume), volume));
  const queue = queuePanel(signal);
  time.node.hidden = true;

  /**
   * The clock goes on by itself between two answers.
   * @returns {void}
   */
  function tick() {
    if (!now || !now.duration || document.hidden || controls.disabled) return;
    const since = now.state === "playing" ? (performance.now() - seenAt) / 1000 : 0;
    time.show(Math.min(now.duration, (now.position || 0) + since), now.duration);
  }

  /**
   * @param {Status} status
   * @returns {void}
   */
  function show(status) {
    now = status;
    seenAt = performance.now();
    const { state, song, room } = status;
    const [isOn, hasPlace] = [state !== "stopped", status.queue_position !== null];
    const [first, second] = names(status);
    write(doing, joined((isOn || hasPlace) && STATES[state], room && `Room ${room.name}`));
    write(name, first);
    write(below, second);
    writeMessage(trouble, status.failure || "");
    if (song) name.href = `#/songs/${song.id}`;
    else name.removeAttribute("href");
    const picturing = song && song.cover ? String(song.id) : "";
    if (picturing !== pictured) picture.replaceChildren(sleeve(song, "speaker"));
    pictured = picturing;
    advice.hidden = isOn || hasPlace;
    controls.disabled = false;
    relabel(toggle, isSounding() ? "pause" : "play", isSounding() ? "Pause" : "Play");
    toggle.disabled = stop.disabled = !isOn && !hasPlace;
    skip.disabled = !isOn || !hasPlace || room !== null;
    back.disabled = skip.disabled || status.station !== null;
    time.node.hidden = !isOn || !status.duration || status.station !== null || room !== null;
    if (!isTurningVolume) volume.value = String(status.volume);
    tick();
    queue.show(status);
  }

  watch(show, (why) => {
    writeMessage(trouble, why);
    controls.disabled = true;
  }, signal);
  const ticker = setInterval(tick, TICK_MILLISECONDS);
  if (signal.aborted) clearInterval(ticker);
  signal.addEventListener("abort", () => clearInterval(ticker));

  const content = element("div", { class: "music remote" },
    element("section", { class: "deck" }, element("h1", { class: "unseen" }, "Remote"), picture,
      element("div", { role: "status" }, doing, element("h2", {}, name), below), advice, trouble, controls),
    queue.node);
  return { title: "Remote", content };
}
