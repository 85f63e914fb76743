// Asks for the password over the view, since a reload would lose the sound, the uploads and what was typed.
import { element } from "./dom.js";
import { revealer } from "./reveal.js";

/** @type {Promise<void> | null} */
let asking = null;

/** @returns {Promise<void>} once the user is signed in */
export function signInAgain() {
  asking = asking || ask().then(() => { asking = null; });
  return asking;
}

/** @returns {Promise<void>} */
function ask() {
  return new Promise((resolve) => {
    let isSignedIn = false;
    const password = element("input", {
      type: "password", autocomplete: "current-password", "aria-describedby": "notice", required: true,
    });
    const notice = element("p", { id: "notice", class: "fault", role: "alert" });
    const form = element("form", {
      submit: async (event) => {
        event.preventDefault();
        notice.textContent = "";
        const fault = await offer(password.value);
        notice.textContent = fault;
        isSignedIn = isSignedIn || !fault;
        if (isSignedIn) dialog.close();
        else password.select();
      },
    }, element("img", { src: "page/icon.svg", alt: "", width: 56, height: 56 }),
    element("h1", {}, "Sign in again"),
    element("p", { class: "quiet" }, "Your sign-in has ended. What you were doing goes on afterwards."),
    element("input", { value: "shelf", autocomplete: "username", hidden: true }),
    element("label", {}, "Password", password), revealer(password), notice,
    element("button", { class: "primary" }, "Sign in"));
    /** @type {HTMLDialogElement} */
    const dialog = element("dialog", {
      class: "sign-in", "aria-label": "Sign in again",
      // The view behind it has keys of its own.
      keydown: (event) => event.stopPropagation(),
      cancel: (event) => event.preventDefault(),
      close: () => {
        if (!isSignedIn) return dialog.showModal();
        dialog.remove();
        resolve();
      },
    }, form);
    document.body.appendChild(dialog).showModal();
  });
}

/**
 * @param {string} password
 * @returns {Promise<string>} what is wrong, or nothing
 */
async function offer(password) {
  const response = await fetch("./", { method: "POST", body: new URLSearchParams({ password }) }).catch(() => null);
  if (!response) return "Shelf does not answer.";
  if (response.status === 401) return "That is not the password.";
  if (response.status === 429) return "There have been too many wrong passwords. Try again in a moment.";
  return response.ok ? "" : `The server answered with status ${response.status}.`;
}
