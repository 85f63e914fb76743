// Tells the system what this browser plays, and takes orders from its lock screen and media keys.
import { attempt } from "../dom.js";
import { coverAddress } from "./parts.js";
import { back, follow, pause, resume, seek, skip, state, stop } from "./playback.js";

const STEP_SECONDS = 10;

/** @type {[MediaSessionAction, (details: MediaSessionActionDetails) => unknown][]} */
const ACTIONS = [
  ["play", resume], ["pause", pause], ["stop", stop], ["nexttrack", skip], ["previoustrack", back],
  ["seekto", ({ seekTime }) => seek(seekTime || 0)],
  ["seekbackward", ({ seekOffset }) => seek(state().position - (seekOffset || STEP_SECONDS))],
  ["seekforward", ({ seekOffset }) => seek(state().position + (seekOffset || STEP_SECONDS))],
];

/** @returns {void} */
export function joinLockScreen() {
  const session = navigator.mediaSession;
  if (!session) return;
  for (const [action, work] of ACTIONS) {
    try {
      session.setActionHandler(action, (details) => attempt(() => work(details)));
    } catch {
      // This browser does not have that action.
    }
  }
  /** @type {import("./parts.js").Track | null} */
  let shown = null;
  follow(() => {
    const { track, isPlaying } = state();
    session.playbackState = !track ? "none" : isPlaying ? "playing" : "paused";
    if (track === shown) return;
    shown = track;
    session.metadata = track && new MediaMetadata({
      title: track.title, artist: track.artist, album: track.details.album || "",
      artwork: track.cover ? [{ src: coverAddress(track.id) }] : [],
    });
  });
}
