// The script of sign-in.html, whose form works without it too.
import { fixture } from "./dom.js";
import { revealer } from "./reveal.js";

fixture("notice").before(revealer(/** @type {HTMLInputElement} */ (fixture("password"))));
