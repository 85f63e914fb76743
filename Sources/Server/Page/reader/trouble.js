// What is shown in place of something that could not be had.
import { hasStatus } from "../api.js";
import { coded, describe, element } from "../dom.js";
import { passwords } from "./book.js";

/** Those of a file with DRM, one of a kind that Shelf does not read, or one past a limit. Asking again is no use. */
const FINAL_STATUSES = [400, 413];

/**
 * @param {import("./book.js").Book} book
 * @param {unknown} error
 * @param {() => unknown} again
 * @returns {HTMLElement}
 */
export function trouble(book, error, again) {
  if (hasStatus(error, 423)) return passwordForm(book, again);
  const isFinal = FINAL_STATUSES.some((status) => hasStatus(error, status));
  return element("div", { class: "reader-trouble" },
    element("p", { class: "fault", role: "alert" }, coded(describe(error))),
    !isFinal && element("div", { class: "reader-row" }, element("button", { click: again }, "Try again")));
}

/**
 * @param {import("./book.js").Book} book
 * @param {() => unknown} again
 * @returns {HTMLElement}
 */
function passwordForm(book, again) {
  const wasWrong = passwords.delete(book.id);
  const box = element("input", { type: "password", required: true, autocomplete: "off" });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    passwords.set(book.id, box.value);
    return again();
  };
  return element("form", { class: "reader-trouble", submit },
    element("label", {}, "This book is locked. Its password:", box),
    wasWrong && element("p", { class: "fault", role: "alert" }, "That is not its password."),
    element("button", { class: "primary" }, "Open"),
    element("p", { class: "quiet" }, "Shelf does not keep it."));
}
