// One album, named by any of its songs.
import { get } from "../api.js";
import { counted, element, icon } from "../dom.js";
import { show } from "../router.js";
import { longList } from "./long-list.js";
import { clock, ICONS, joined, sleeve } from "./parts.js";
import { play } from "./playback.js";
import { shelfButtons } from "./shelf-player.js";
import { songRow } from "./songs.js";

/** @typedef {import("./parts.js").Track} Track */

/**
 * @param {import("../router.js").Visit} visit
 * @returns {Promise<import("../router.js").View>}
 */
export async function view({ parts, signal }) {
  /** @type {{id: number, name: string, artist: string, year: number | null, duration: number, items: Track[]}[]} */
  const pages = [];
  const list = await longList({
    load: async (offset, limit) => {
      const page = await get(`albums/${parts[0]}`, { offset, limit }, signal);
      pages.push(page);
      return { total: page.count, rows: page.items };
    },
    draw: (song) => {
      const { disc, track } = song.details;
      const place = joined(Number(disc) > 1 && `Disc ${disc}`, track && `Track ${track}`);
      return songRow(song, { in: "album" }, joined(place, song.artist !== pages[0].artist && song.artist));
    },
    onOutdated: show,
  }, signal);
  const [album] = pages;
  const first = album.items.find((song) => song.files.length);
  const facts = joined(album.year, counted(list.total, "song"), album.duration && clock(album.duration));
  const content = element("div", { class: "music sheet" },
    element("header", {}, sleeve(album.items.find((song) => song.cover) || null),
      element("div", {}, element("h1", { dir: "auto" }, album.name), element("p", {}, album.artist),
        element("p", { class: "quiet" }, facts)),
      first && element("div", { class: "sheet-actions" },
        element("button", { type: "button", class: "primary", click: () => play(first, { in: "album" }) },
          icon(ICONS.play), "Play"),
        shelfButtons({ album: album.id }, album.name))),
    list.node);
  return { title: album.name, content };
}
