// The sound of this browser. It belongs to no view, so it goes on while the user moves about.
import { get } from "../api.js";
import { attempt, describe, say } from "../dom.js";

/** @typedef {import("./parts.js").Track} Track */
/** @typedef {{in: "album" | "songs", q?: string}} Run through what it goes on */
/** @typedef {{previous: Track | null, next: Track | null}} Neighbours */

/**
 * @typedef {object} Turn
 * @property {Track} track
 * @property {Run} run
 * @property {Promise<Neighbours>} asking
 * @property {Neighbours | null} neighbours asked for early, since a locked phone may not wait for an answer
 * @property {boolean} isChosen whether the user asked for this very song
 * @property {string} trouble why it does not play
 */

const MOST_FAILURES_IN_A_ROW = 3;
const SECONDS_UNTIL_BACK_RESTARTS = 3;

const audio = new Audio();
const changes = new EventTarget();
/** @type {Turn | null} */
let turn = null;
let failuresInARow = 0;

/** @returns {{track: Track | null, isPlaying: boolean, position: number, duration: number, trouble: string,
 *   hasNext: boolean}} */
export function state() {
  return {
    track: turn && turn.track,
    isPlaying: turn !== null && !audio.paused && !audio.error,
    position: audio.currentTime,
    duration: Number.isFinite(audio.duration) ? audio.duration : (turn && turn.track.duration) || 0,
    trouble: turn ? turn.trouble : "",
    hasNext: turn !== null && (!turn.neighbours || turn.neighbours.next !== null),
  };
}

/**
 * Calls now, at each change, and a few times a second while it plays.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 * @returns {void}
 */
export function follow(listener, signal) {
  changes.addEventListener("change", listener, { signal });
  listener();
}

/**
 * @param {Track} track
 * @param {Run} run
 * @param {number} seconds
 * @returns {void}
 */
export function play(track, run, seconds = 0) {
  failuresInARow = 0;
  begin(track, run, seconds, true);
}

/** @returns {void} */
export function pause() {
  audio.pause();
}

/** @returns {void} */
export function resume() {
  if (turn && audio.error) play(turn.track, turn.run, audio.currentTime);
  else if (turn) sound();
}

/** @returns {void} */
export function toggle() {
  if (state().isPlaying) pause();
  else resume();
}

/**
 * @param {number} seconds
 * @returns {void}
 */
export function seek(seconds) {
  audio.currentTime = Math.max(0, seconds);
  tell();
}

/** @returns {Promise<void>} */
export function skip() {
  return step("next");
}

/** @returns {Promise<void>} */
export async function back() {
  const isFirst = turn !== null && turn.neighbours !== null && !turn.neighbours.previous;
  if (isFirst || audio.currentTime > SECONDS_UNTIL_BACK_RESTARTS) seek(0);
  else await step("previous");
}

/** @returns {void} */
export function stop() {
  turn = null;
  audio.removeAttribute("src");
  audio.load();
  tell();
}

/** @returns {void} */
function tell() {
  changes.dispatchEvent(new Event("change"));
}

/**
 * A file that cannot be played is told of by the event `error`.
 * @returns {void}
 */
function sound() {
  audio.play().catch(tell);
}

/**
 * @param {Track} track
 * @param {Run} run
 * @param {number} seconds
 * @param {boolean} isChosen
 * @returns {void}
 */
function begin(track, run, seconds, isChosen) {
  const asking = get(`songs/${track.id}/neighbours`, run);
  /** @type {Turn} */
  const begun = { track, run, asking, neighbours: null, isChosen, trouble: "" };
  turn = begun;
  // If that fails, it is asked again when it is needed.
  asking.then((neighbours) => (begun.neighbours = neighbours)).then(tell, tell);
  audio.src = `api/songs/${track.id}/audio`;
  audio.currentTime = seconds;
  sound();
  tell();
}

/**
 * @param {"previous" | "next"} direction
 * @returns {Promise<void>}
 */
async function step(direction) {
  const from = turn;
  if (!from) return;
  /** @type {Neighbours} */
  const neighbours =
    from.neighbours || await from.asking.catch(() => get(`songs/${from.track.id}/neighbours`, from.run));
  const track = neighbours[direction];
  if (track && turn === from) begin(track, from.run, 0, false);
}

/**
 * A browser gives one error for a missing file and for a format that it does not know, so the server is asked.
 * @param {Track} track
 * @returns {Promise<string>}
 */
async function diagnose(track) {
  const headers = { Range: "bytes=0-0", "X-Requested-With": "page" };
  const isCutOff = audio.error !== null && audio.error.code === MediaError.MEDIA_ERR_NETWORK;
  const response = await fetch(`api/songs/${track.id}/audio`, { headers, cache: "no-store" }).catch(() => null);
  if (!response || (response.ok && isCutOff)) return "The connection to Shelf was lost. Press play to go on.";
  if (!response.ok) return response.json().then((reply) => String(reply.error), describe);
  return `This browser cannot play “${track.title}”. It does not know this kind of `
    + `${track.files[0].format.toUpperCase()}, or the file is damaged. “Play on Shelf” knows more formats.`;
}

/** @returns {Promise<void>} */
async function fail() {
  const failed = turn;
  if (!failed) return;
  const trouble = await diagnose(failed.track);
  if (turn !== failed) return;
  failed.trouble = trouble;
  say(trouble);
  tell();
  failuresInARow += 1;
  // One that has begun to sound keeps its place.
  if (!failed.isChosen && !audio.currentTime && failuresInARow <= MOST_FAILURES_IN_A_ROW) await skip();
}

for (const name of ["play", "pause", "timeupdate", "durationchange", "seeked"]) audio.addEventListener(name, tell);
audio.addEventListener("playing", () => (failuresInARow = 0));
audio.addEventListener("ended", () => attempt(skip));
audio.addEventListener("error", () => attempt(fail));
