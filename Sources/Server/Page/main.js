import { address } from "./api.js";
import { fixture } from "./dom.js";
import { go, start } from "./router.js";
import { routes } from "./routes.js";

const box = /** @type {HTMLInputElement} */ (fixture("search").firstElementChild);

fixture("search").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!box.value.trim()) return;
  // This also puts a phone's keyboard away.
  fixture("view").focus({ preventScroll: true });
  go(address("#/search", { q: box.value.trim() }));
});
fixture("top").addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(link.hash);
});
fixture("skip").addEventListener("click", () => fixture("view").focus());
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
  if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey || !box.offsetParent) return;
  event.preventDefault();
  box.select();
});

start(routes);
