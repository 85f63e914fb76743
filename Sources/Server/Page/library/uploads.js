// Sending books' files, one after another. They go on while the user looks at other views.
import { address } from "../api.js";
import { element } from "../dom.js";
import { added, fault, link } from "./outcome.js";

/** The server refuses more, but a browser does not hear that while it is sending. */
const LARGEST_BYTES = 2 * 1024 ** 3;

/** A row for each file. */
export const uploads = element("ul", { class: "uploads", "aria-live": "polite" });
let last = Promise.resolve();
let unfinished = 0;

addEventListener("beforeunload", (event) => {
  if (unfinished) event.preventDefault();
});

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
  unfinished += 1;
  last = last.then(async () => {
    if (!isCancelled) await send(request, file);
    row.replaceChildren(result(request, file));
    unfinished -= 1;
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
  if (response && response.error) return fault(response.error);
  if (status) return fault(`Could not add “${file.name}”: the server answered with status ${status}.`);
  return element("div", { class: "outcome" },
    fault(`Could not send “${file.name}”. Check your connection, and that it is a file and not a folder.`),
    element("button", {
      type: "button",
      click: (event) => {
        event.target.closest("li").remove();
        upload(file);
      },
    }, "Try again"));
}
