// Albums by their artists, as a grid of covers.
import { element } from "../dom.js";
import { filteredList, masthead, songChoices } from "./listing.js";
import { caption, joined, sleeve } from "./parts.js";

/**
 * @param {import("../router.js").Visit} visit
 * @returns {Promise<import("../router.js").View>}
 */
export async function view(visit) {
  const list = await filteredList({
    noun: "album", hash: "#/songs/albums", advice: "Import a folder of music in Shelf, and its tags make them.",
    draw: (album) => element("li", {}, element("a", { href: `#/songs/albums/${album.id}` },
      sleeve(album), caption(album.name, joined(album.artist, album.year)))),
  }, visit);
  const content = element("div", { class: "music" }, masthead("Songs"), songChoices("#/songs/albums"), list);
  return { title: "Albums", content };
}
