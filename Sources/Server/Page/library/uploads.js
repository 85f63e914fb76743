// Sending books' files, one after another. They go on while the user looks at other views.
import { address, get } from "../api.js";
import { element, say } from "../dom.js";
import { takingTurns } from "../turns.js";
import { added, fault, link } from "./outcome.js";

/** The server refuses more, but a browser does not hear that while it is sending. */
const LARGEST_BYTES = 2 * 1024 ** 3;
/** With these the fault is the file's, and sending it again would not help. */
const HOPELESS = [400, 413];

/** A row for each file. */
export const uploads = element("ul", { class: "uploads", "aria-live": "polite" });
const inTurn = takingTurns();

/**
 * @param {File} file
 * @returns {void}
 */
export function upload(file) {
  const request = new XMLHttpRequest();
  const state = element("small", { class: "quiet", "aria-live": "off" }, "Waiting");
  const bar = element("progress", { max: 1, value: 0, "aria-label": `Sending ${file.name}` });
  const row = uploads.appendChild(element("li", {}));
  let isCancelled = false;
  const cancel = element("button", {
    type: "button", "aria-label": `Cancel: ${file.name}`,
    click: () => {
      isCancelled = true;
      request.abort();
      row.remove();
    },
  }, "Cancel");
  if (file.size > LARGEST_BYTES) {
    row.append(fault(`“${file.name}” is larger than 2 GB, the limit for a book.`));
    return;
  }
  row.append(element("div", { class: "outcome" }, element("div", {}, element("p", {}, file.name), bar, state), cancel));
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    bar.value = loaded / (total || 1);
    state.textContent = `Sending, ${Math.floor(bar.value * 100)}%`;
  });
  request.upload.addEventListener("load", () => {
    bar.removeAttribute("value");
    state.textContent = "Reading its pages…";
    cancel.remove();
  });
  inTurn(async () => {
    // This asks for the password if the sign-in has ended, which a browser does not hear while it is sending.
    if (!isCancelled) await get("holdings").catch(() => null);
    if (!isCancelled) await send(request, file);
    if (isCancelled) return;
    row.replaceChildren(result(request, file));
    if (uploads.isConnected) return;
    say(request.status === 201 ? `Added “${file.name}”.` : `“${file.name}” was not added. See Add for why.`);
  });
}

/**
 * `fetch` cannot tell how much it has sent.
 * @param {XMLHttpRequest} request
 * @param {File} file
 * @returns {Promise<unknown>} once it has ended, in whatever way
 */
function send(request, file) {
  return new Promise((resolve) => {
    request.open("POST", address("api/books", { name: file.name }));
    request.setRequestHeader("X-Requested-With", "page");
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.responseType = "json";
    request.addEventListener("loadend", resolve);
    request.send(file);
  });
}

/**
 * @param {XMLHttpRequest} request
 * @param {File} file
 * @returns {HTMLElement}
 */
function result({ status, response }, file) {
  if (status === 201 && response) return added(response);
  if (response && response.item) return element("p", {}, `You have “${file.name}” already, as `, link(response.item));
  const why = fault((response && response.error) || (status
    ? `Could not add “${file.name}”: the server answered with status ${status}.`
    : `Could not send “${file.name}”. Check your connection, and that it is a file and not a folder.`));
  if (HOPELESS.includes(status)) return why;
  return element("div", { class: "outcome" }, why,
    element("button", {
      type: "button",
      click: (event) => {
        event.target.closest("li").remove();
        upload(file);
      },
    }, "Try again"));
}
