// #/books, with `by`, `section` and `q`.
import { address } from "../api.js";
import { counted, element } from "../dom.js";
import { anchored, filtered } from "./endless.js";
import { countedHeading, sections } from "./sections.js";
import { addressOfSection, orderIn, ORDERS } from "./shelving.js";
import { nothing, remarks } from "./tiles.js";

/**
 * @param {import("../router.js").Visit} visit
 * @returns {Promise<import("../router.js").View>}
 */
export async function view(visit) {
  const by = orderIn(visit.query);
  const section = visit.query.get("section");
  const { index } = ORDERS[by];
  const choices = element("nav", { class: "choices", "aria-label": "Order" });
  const size = element("p", { class: "quiet", role: "status" });
  const { box, list } = await filtered(visit, "Filter these books", (q) => address("#/books", { by, section, q }),
    (q, stay) => {
      choices.replaceChildren(...Object.entries(ORDERS).map(([name, { label }]) =>
        element("a", { href: address("#/books", { by: name, q }), "aria-current": name === by && "true" }, label)));
      size.textContent = "";
      return sections(stay, {
        path: "books", parameters: { by, section, q }, ifEmpty: (advice) => empty(by, section, q, advice),
        heading: (each) => {
          size.textContent = counted(each.count, "book");
          return !section && countedHeading(each, addressOfSection(by, each));
        },
      });
    });
  const toIndex = index && element("a", { class: "button", href: address("#/books/index", { by }) }, index);
  const content = element("div", { class: "library" },
    section ? element("header", { class: "lead" }, element("h1", { dir: "auto" }, section), size)
      : [element("h1", {}, "Books"), choices],
    element("div", { class: "tools" }, box, toIndex), list);
  return { title: section || "Books", content, onShown: anchored(visit, list) };
}

/**
 * @param {string} by
 * @param {string | null} section
 * @param {string} q
 * @param {string | null} advice
 * @returns {Node}
 */
function empty(by, section, q, advice) {
  if (q) {
    return nothing(`No book matches “${q}”`,
      remarks([advice || "This looks at titles and names."]),
      element("a", { class: "button", href: address("#/search", { q }) }, "Search the pages too"));
  }
  if (section) return nothing("No books here", element("a", { class: "button", href: "#/books" }, "All books"));
  if (by === "list") {
    return nothing("No lists of books yet",
      element("p", {}, "In the terminal, ", element("code", {}, "help list"), " shows how to make one."));
  }
  return nothing("No books yet", element("a", { class: "button primary", href: "#/add" }, "Add a book"));
}
