import { element } from "./dom.js";

/**
 * A box to tick, which shows what is typed.
 * @param {HTMLInputElement} password
 * @returns {HTMLElement}
 */
export function revealer(password) {
  // A phone would otherwise correct it once it is plain text.
  const plain = { autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
  for (const [name, value] of Object.entries(plain)) password.setAttribute(name, value);
  return element("label", { class: "reveal" }, element("input", {
    type: "checkbox", change: (event) => { password.type = event.target.checked ? "text" : "password"; },
  }), "Show the password");
}
