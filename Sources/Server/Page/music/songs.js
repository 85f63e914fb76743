// Songs from A to Z.
import { element, icon } from "../dom.js";
import { favouriteButton } from "../favourite.js";
import { playButton } from "./bar.js";
import { filteredList, masthead, songChoices } from "./listing.js";
import { caption, clock, ICONS, joined } from "./parts.js";

/**
 * @param {import("./parts.js").Track} song
 * @param {import("./playback.js").Run} run
 * @param {string} below
 * @returns {HTMLElement}
 */
export function songRow(song, run, below) {
  return element("li", { class: "track" },
    song.files.length ? playButton(song, run)
      : element("span", { class: "no-sound", title: "Lyrics only" }, icon(ICONS.words)),
    caption(song.title, below, `#/songs/${song.id}`),
    element("span", { class: "quiet length" }, clock(song.duration)), favouriteButton(song));
}

/**
 * @param {import("../router.js").Visit} visit
 * @returns {Promise<import("../router.js").View>}
 */
export async function view(visit) {
  const list = await filteredList({
    noun: "song", hash: "#/songs", advice: "Type lyrics under Add, or import a folder of music in Shelf.",
    draw: (song, q) => songRow(song, { in: "songs", q }, joined(song.artist, song.details.album)),
  }, visit);
  const content = element("div", { class: "music" }, masthead("Songs"), songChoices("#/songs"), list);
  return { title: "Songs", content };
}
