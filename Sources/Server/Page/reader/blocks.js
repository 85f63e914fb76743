// A page's blocks as elements. Whatever has a place in the book has the class `at`, and says where in its data.
import { element } from "../dom.js";

/** @typedef {import("./book.js").Block} Block */
/** @typedef {import("./book.js").Run} Run */

/** @type {Partial<Record<Block["kind"], "ul" | "dl" | "pre" | "table" | "blockquote">>} */
const GROUPS = { item: "ul", term: "dl", code: "pre", row: "table", quotation: "blockquote" };

/**
 * @param {import("./book.js").Page} page
 * @param {import("./book.js").Book} book
 * @returns {HTMLElement[]}
 */
export function setBlocks(page, book) {
  /** @type {Block[][]} */
  const groups = [];
  page.blocks.forEach((block, index) => {
    const before = page.blocks[index - 1];
    // A gap ends a table, but not a piece of code or a list.
    const goesOn = before && before.kind === block.kind && GROUPS[block.kind] && (block.kind !== "row" || block.close);
    if (goesOn) groups[groups.length - 1].push(block);
    else groups.push([block]);
  });
  return groups.map((group) => {
    const name = GROUPS[group[0].kind];
    const members = group.map((block) => dressed(setBlock(block, page.page, book), block));
    if (!name) return members[0];
    const whole = element(name, { dir: group[0].rtl ? "rtl" : "ltr" }, members);
    return name === "table" ? element("div", { class: "wide" }, whole) : whole;
  });
}

/**
 * @param {HTMLElement} node
 * @param {Block} block
 * @returns {HTMLElement}
 */
function dressed(node, block) {
  node.classList.toggle("close", block.close === true);
  node.classList.toggle("footnote", block.footnote === true);
  if (block.kind === "row" || block.kind === "code") return node;
  node.dir = block.rtl ? "rtl" : "ltr";
  const indent = block.indent - (block.kind === "quotation" ? 4 : 0);
  if (indent > 0 && block.kind !== "picture") node.style.marginInlineStart = `min(${indent * 0.4}em, 20%)`;
  return node;
}

/**
 * @param {Block} block
 * @param {number} page
 * @param {import("./book.js").Book} book
 * @returns {HTMLElement}
 */
function setBlock(block, page, book) {
  const parts = block.parts.map((runs) => runs.map(setRun));
  const [first, ...rest] = parts;
  const all = parts.flat();
  switch (block.kind) {
    case "heading": return element("h2", {}, all);
    case "code": return element("div", { "data-indent": block.indent }, all);
    case "verse": return element("p", { class: "verse" }, all);
    case "picture": return setPicture(block, page, book, all);
    case "term": return element("div", {}, element("dt", {}, first), element("dd", {}, rest.flat()));
    case "row":
      return element("tr", {}, parts.map((cell) => element("td", { class: length(cell) > 30 && "long" }, cell)));
    case "item":
      return element("li", {}, rest.length > 0 && element("span", { class: "marker" }, first),
        element("div", {}, rest.length > 0 ? rest.flat() : first));
    default: return element("p", { class: length(all) === 5 && all[0].textContent === "* * *" && "scene" }, all);
  }
}

/**
 * @param {HTMLElement[]} runs
 * @returns {number}
 */
function length(runs) {
  return runs.reduce((sum, run) => sum + (run.textContent || "").length, 0);
}

/**
 * @param {Run} run
 * @returns {HTMLElement}
 */
function setRun(run) {
  const name = run.link || run.address ? "a" : run.code ? "code" : run.strong ? "strong" : run.emphasis ? "em" : "span";
  const looks = /** @type {const} */ (["emphasis", "strong", "code", "break"]).filter((look) => run[look]);
  const node = element(name, {
    class: ["at run", ...looks].join(" "), "data-page": run.page, "data-offset": run.offset, "data-end": run.end,
  }, run.break ? "\n" : run.text);
  if (node instanceof HTMLAnchorElement) {
    // A drag then selects its words.
    node.draggable = false;
    if (run.address) Object.assign(node, { href: run.address, target: "_blank", rel: "noopener noreferrer" });
    if (run.link) Object.assign(node.dataset, { toPage: run.link.page, toBlock: run.link.block });
  }
  return node;
}

/**
 * @param {Block} block
 * @param {number} page
 * @param {import("./book.js").Book} book
 * @param {HTMLElement[]} caption
 * @returns {HTMLElement}
 */
function setPicture(block, page, book, caption) {
  const frame = element("div", {
    class: "at", "data-page": page, "data-offset": block.offset, "data-end": block.offset + 1,
  });
  /** @type {() => void} */
  const load = () => frame.replaceChildren(element("img", {
    loading: "lazy", src: book.address(`pages/${page}/pictures/${block.block}`),
    alt: caption.length > 0 ? "" : "A picture",
    // It does not say whether the picture is damaged or the server away, and it cannot ask to sign in again.
    error: () => frame.replaceChildren(
      element("button", { class: "aside", click: () => book.get("place").then(load) },
        "A picture did not load. Try again")),
  }));
  if (block.picture) load();
  else frame.append(element("span", { class: "aside" }, "A picture that cannot be shown here"));
  return element("figure", {}, frame, caption.length > 0 && element("figcaption", {}, caption));
}
