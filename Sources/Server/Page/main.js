import { address } from "./api.js";
import { fixture } from "./dom.js";
import { start } from "./router.js";
import { routes } from "./routes.js";

const box = /** @type {HTMLInputElement} */ (fixture("search").firstElementChild);

fixture("search").addEventListener("submit", (event) => {
  event.preventDefault();
  if (box.value.trim()) location.hash = address("#/search", { q: box.value.trim() });
});
fixture("skip").addEventListener("click", () => fixture("view").focus());
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
  if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey || !box.offsetParent) return;
  event.preventDefault();
  box.select();
});

start(routes);
