// One song, with its words.
import { get } from "../api.js";
import { element } from "../dom.js";
import { favouriteButton } from "../favourite.js";
import { isOn, playButton } from "./bar.js";
import { lyrics } from "./lyrics.js";
import { clock, joined, sleeve, timeline, writeMessage } from "./parts.js";
import { follow, play, resume, seek, state } from "./playback.js";
import { shelfButtons } from "./shelf-player.js";

/**
 * @param {import("../router.js").Visit} visit
 * @returns {Promise<import("../router.js").View>}
 */
export async function view({ parts, query, signal, kept }) {
  /** @type {import("./parts.js").Track & {lines: import("./lyrics.js").Line[], instrumental: boolean}} */
  const song = await get(`songs/${parts[0]}`, { q: query.get("q") }, signal);
  const { album, year } = song.details;
  const hasSound = song.files.length > 0;
  /** @type {import("./playback.js").Run} */
  const run = { in: album ? "album" : "songs" };

  /**
   * @param {number} seconds
   * @returns {void}
   */
  function goTo(seconds) {
    if (!isOn(song.id)) return play(song, run, seconds);
    seek(seconds);
    resume();
  }

  const time = timeline(goTo);
  const trouble = element("p", { class: "fault" });
  let wasOn = false;
  follow(() => {
    const { track, position, duration, trouble: why } = state();
    const isCurrent = isOn(song.id);
    // Whoever is singing along gets the next song's words.
    if (wasOn && track && !isCurrent) location.replace(`#/songs/${track.id}`);
    wasOn = isCurrent;
    time.show(isCurrent ? position : 0, isCurrent ? duration : song.duration || 0);
    writeMessage(trouble, isCurrent ? why : "");
  }, signal);

  const absence = song.instrumental ? "This is an instrumental." : "This song has no lyrics yet.";
  const content = element("div", { class: "music sheet" },
    element("header", { class: !hasSound && "silent" }, hasSound && sleeve(song),
      element("div", {},
        element("div", { class: "music-head" }, element("h1", { dir: "auto" }, song.title), favouriteButton(song)),
        element("p", {}, song.artist),
        album && element("p", {}, element("a", { href: `#/songs/albums/${song.id}` }, album)),
        element("p", { class: "quiet" }, joined(year, !hasSound && clock(song.duration), song.tags.join(", ")))),
      hasSound && element("div", { class: "sheet-actions" },
        element("div", { class: "sheet-play" }, playButton(song, run), time.node),
        shelfButtons({ item: song.id }, song.title), trouble)),
    song.lines.length ? lyrics(song, goTo, signal) : element("p", { class: "quiet" }, absence));
  return {
    title: song.title, content,
    onShown: () => {
      const sought = content.querySelector("mark") || content.querySelector(".lyrics [aria-current]");
      if (sought && !kept.scroll) sought.scrollIntoView({ block: "center" });
    },
  };
}
