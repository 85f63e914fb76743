// What is shown in place of something that could not be had.
import { describe, element } from "../dom.js";
import { hasStatus, passwords } from "./book.js";

/**
 * In another tab, so that this one keeps what it holds.
 * @param {unknown} error
 * @returns {HTMLElement | false}
 */
export function signInLink(error) {
  return hasStatus(error, 401) && element("a", { class: "button", href: "./", target: "_blank" }, "Sign in");
}

/**
 * @param {import("./book.js").Book} book
 * @param {unknown} error
 * @param {() => unknown} again
 * @returns {HTMLElement}
 */
export function trouble(book, error, again) {
  if (hasStatus(error, 423)) return passwordForm(book, again);
  return element("div", { class: "reader-trouble" },
    element("p", { class: "fault", role: "alert" }, describe(error)),
    element("div", { class: "reader-row" }, signInLink(error), element("button", { click: again }, "Try again")));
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
