// #/favourites: those of every kind.
import { element } from "../dom.js";
import { anchored } from "./endless.js";
import { countedHeading, sections } from "./sections.js";
import { nothing } from "./tiles.js";

/**
 * @param {import("../router.js").Visit} visit
 * @returns {Promise<import("../router.js").View>}
 */
export async function view(visit) {
  const list = await sections(visit, {
    path: "favourites", parameters: {}, heading: (section) => countedHeading(section),
    ifEmpty: () => nothing("No favourites yet", element("p", {}, "Press the star of a book, a song or a station.")),
  });
  const content = element("div", { class: "library" }, element("h1", {}, "Favourites"), list);
  return { title: "Favourites", content, onShown: anchored(visit, content) };
}
