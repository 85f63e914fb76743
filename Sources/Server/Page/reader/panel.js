import { element, icon } from "../dom.js";

const CROSS = "M6 6l12 12M18 6L6 18";

/**
 * @param {string} label
 * @param {string} outline
 * @param {() => unknown} click
 * @returns {HTMLButtonElement}
 */
export function iconButton(label, outline, click) {
  return element("button", { type: "button", class: "plain", "aria-label": label, title: label, click }, icon(outline));
}

/**
 * Shows a dialog, which is removed when it closes.
 * @param {HTMLElement} host
 * @param {string} title
 * @param {string} kind its class
 * @param {import("../dom.js").Child[]} content
 * @param {() => boolean} mayClose asked when the user dismisses it
 * @returns {HTMLDialogElement}
 */
export function showPanel(host, title, kind, content, mayClose = () => true) {
  const dismiss = () => mayClose() && dialog.close();
  /**
   * A selection that is dragged out of it ends in a click outside.
   * @type {EventTarget | null}
   */
  let pressed = null;
  /** @type {HTMLDialogElement} */
  const dialog = element("dialog", {
    class: `reader-panel ${kind}`, "aria-label": title,
    close: () => dialog.remove(),
    cancel: (event) => mayClose() || event.preventDefault(),
    pointerdown: (event) => (pressed = event.target),
    click: (event) => event.target === dialog && pressed === dialog && dismiss(),
  }, element("div", {}, element("header", {}, element("h2", {}, title), iconButton("Close", CROSS, dismiss)), content));
  host.append(dialog);
  dialog.showModal();
  return dialog;
}
