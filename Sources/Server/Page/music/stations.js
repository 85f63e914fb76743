// Stations by tag, favourites first, or one by its id. Shelf plays them: this page never loads a station's address.
import { get } from "../api.js";
import { element, icon } from "../dom.js";
import { favouriteButton } from "../favourite.js";
import { filteredList, masthead } from "./listing.js";
import { caption, control, ICONS, joined, relabel, write, writeMessage } from "./parts.js";
import { order, playOnShelf, watch } from "./shelf-player.js";

/** @typedef {import("../api.js").Item} Item */

/**
 * @param {import("../router.js").Visit} visit
 * @returns {Promise<import("../router.js").View>}
 */
export async function view(visit) {
  /** @type {Map<number, Item>} one for all the rows of a station */
  const stations = new Map();
  /** @type {number | null} */
  let tunedIn = null;

  /**
   * @param {Element} row
   * @returns {void}
   */
  function mark(row) {
    const station = stations.get(Number(row.getAttribute("data-station")));
    const [button, star] = row.querySelectorAll("button");
    if (!station) return;
    const isOn = station.id === tunedIn;
    button.classList.toggle("on", isOn);
    relabel(button, isOn ? "stop" : "play", `${isOn ? "Stop" : "Play"} ${station.title} on Shelf`);
    const pressed = String(station.favourite);
    if (star.getAttribute("aria-pressed") !== pressed) star.setAttribute("aria-pressed", pressed);
  }

  /**
   * @param {Item} loaded
   * @returns {HTMLElement}
   */
  function draw(loaded) {
    const station = stations.get(loaded.id) || loaded;
    stations.set(station.id, station);
    const row = element("li", { class: "track station", "data-station": station.id },
      control("play", "", () => (station.id === tunedIn ? order("stop") : playOnShelf({ item: station.id }))),
      caption(station.title, joined(station.details.country, station.tags.join(", "))), favouriteButton(station));
    mark(row);
    return row;
  }

  /** @type {Item | null} */
  const only = visit.parts.length ? await get(`items/${visit.parts[0]}`, {}, visit.signal) : null;
  if (only && only.kind !== "station") throw new Error(`“${only.title}” is a ${only.kind}, not a station.`);
  const list = only ? alone(draw(only)) : await filteredList({
    noun: "station", hash: "#/stations", advice: "Import a playlist in Shelf, or save some from its directory.", draw,
  }, visit);
  /** @returns {void} */
  const markAll = () => list.querySelectorAll("[data-station]").forEach(mark);
  new MutationObserver(markAll).observe(list, { subtree: true, attributeFilter: ["aria-pressed"] });

  const [name, detail] = [element("span", {}, "Shelf’s player"), element("span", { class: "quiet" })];
  const strip = element("a", { class: "on-air", href: "#/remote" },
    icon(ICONS.speaker), element("span", { class: "two-lines", role: "status" }, name, detail));
  /**
   * @param {string} first
   * @param {string} second
   * @returns {void}
   */
  function tell(first, second) {
    write(name, first);
    writeMessage(detail, second);
  }
  watch((now) => {
    const song = joined(now.title, now.artist);
    const doing = { playing: "Playing on Shelf", paused: "Paused", connecting: "Connecting…", stopped: "" }[now.state];
    if (now.failure) tell("Shelf could not play that", now.failure);
    else if (now.state === "stopped") tell("Nothing is playing", "Stations sound where Shelf runs.");
    else tell(now.station || song, (now.station && now.state === "playing" && song) || doing);
    if (now.station_item === tunedIn) return;
    tunedIn = now.station_item;
    markAll();
  }, (trouble) => tell("The player does not answer", trouble), visit.signal);

  const content = element("div", { class: "music" }, masthead(only ? "Station" : "Stations"), strip, list);
  return { title: only ? only.title : "Stations", content };
}

/**
 * @param {HTMLElement} row
 * @returns {HTMLElement}
 */
function alone(row) {
  return element("div", {}, element("ul", { class: "row-run" }, row),
    element("p", {}, element("a", { class: "button", href: "#/stations" }, "All stations")));
}
