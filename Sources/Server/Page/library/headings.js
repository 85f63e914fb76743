// #/books/index: every tag, author, series, list or letter, to go straight to one.
import { address, get } from "../api.js";
import { element } from "../dom.js";
import { anchored, endless, filtered } from "./endless.js";
import { addressOfSection, orderIn, ORDERS } from "./shelving.js";
import { nothing } from "./tiles.js";

const PAGE_SIZE = 200;

/**
 * @param {import("../router.js").Visit} visit
 * @returns {Promise<import("../router.js").View>}
 */
export async function view(visit) {
  const by = orderIn(visit.query);
  const title = ORDERS[by].index || ORDERS[by].label;
  const { box, list } = await filtered(visit, "Find a name", (q) => address("#/books/index", { by, q }),
    async (find, stay) => {
      const names = element("ul", { class: by === "title" ? "headings alphabet" : "headings" });
      const foot = await endless(stay, PAGE_SIZE, async (offset, limit) => {
        const page = await get("books/sections", { by, find, offset, limit }, stay.signal);
        for (const section of page.sections) {
          names.append(element("li", {}, element("a", { href: addressOfSection(by, section) },
            element("span", { dir: "auto" }, section.title),
            element("small", {}, section.count.toLocaleString("en")))));
        }
        return page.more;
      });
      return names.firstChild ? element("div", {}, names, foot) : nothing(find ? `No name has “${find}”` : "None yet");
    });
  const content = element("div", { class: "library" },
    element("h1", {}, title), by !== "title" && element("div", { class: "tools" }, box), list);
  return { title, content, onShown: anchored(visit, list) };
}
