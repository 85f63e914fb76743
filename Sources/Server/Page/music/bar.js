// The bar of what this browser plays, and the buttons that start a song. A view that plays imports this.
import { element, fixture } from "../dom.js";
import { joinLockScreen } from "./lock-screen.js";
import { caption, control, relabel, sleeve, timeline } from "./parts.js";
import { back, follow, play, seek, skip, state, stop, toggle } from "./playback.js";

const name = element("a", { class: "playing-name" });
const progress = element("div", { class: "playing-progress" });
const time = timeline(seek);
const toggler = control("play", "Play", toggle);
const next = control("next", "Next song", skip);
let shown = "";

/**
 * Plays the song, or pauses it if it is the one that is on.
 * @param {import("./parts.js").Track} track
 * @param {import("./playback.js").Run} run
 * @returns {HTMLButtonElement}
 */
export function playButton(track, run) {
  const button = control("play", "", () => (isOn(track.id) ? toggle() : play(track, run)));
  button.dataset.song = String(track.id);
  button.dataset.title = track.title;
  mark(button);
  return button;
}

/**
 * @param {number} id
 * @returns {boolean}
 */
export function isOn(id) {
  const { track } = state();
  return track !== null && track.id === id;
}

/**
 * @param {HTMLElement} button
 * @returns {void}
 */
function mark(button) {
  const isCurrent = isOn(Number(button.dataset.song));
  const pauses = isCurrent && state().isPlaying;
  button.classList.toggle("on", isCurrent);
  relabel(button, pauses ? "pause" : "play", `${pauses ? "Pause" : "Play"} ${button.dataset.title}`);
}

/** @returns {void} */
function draw() {
  const { track, isPlaying, position, duration, trouble, hasNext } = state();
  time.show(position, duration);
  progress.style.width = `${duration ? Math.min(100, 100 * position / duration) : 0}%`;
  next.disabled = !hasNext;
  const showing = JSON.stringify([track && track.id, isPlaying, trouble]);
  if (showing === shown) return;
  shown = showing;
  fixture("player").hidden = !track;
  document.documentElement.classList.toggle("with-player", track !== null);
  for (const button of document.querySelectorAll("button")) if (button.dataset.song) mark(button);
  if (!track) return;
  relabel(toggler, isPlaying ? "pause" : "play", isPlaying ? "Pause" : "Play");
  name.href = `#/songs/${track.id}`;
  name.classList.toggle("troubled", trouble !== "");
  name.replaceChildren(sleeve(track), caption(track.title, trouble ? "Could not be played" : track.artist || ""));
}

/** @returns {void} */
function close() {
  stop();
  fixture("view").focus({ preventScroll: true });
}

fixture("player").append(progress, element("div", { class: "playing" },
  name, control("previous", "Previous song", back), toggler, next, time.node, control("close", "Stop playing", close)));
follow(draw);
joinLockScreen();
