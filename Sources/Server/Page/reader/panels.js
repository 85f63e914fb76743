// The contents, the highlights, going to a page, and how the book is shown.
import { address } from "../api.js";
import { coded, describe, element } from "../dom.js";
import { drafts } from "./note.js";
import { showPanel } from "./panel.js";

/** @typedef {import("./reader.js").Reader} Reader */

const KEYS = [
  ["← →", "page"], ["[ ]", "chapter"], ["/", "search"], ["t", "contents"], ["g", "go to a page"],
  ["m", "highlights"], ["− +", "size"], ["i", "text or pages"], ["v", "select"], ["h", "highlight"],
  ["a", "add a note"],
];

/**
 * @param {Reader} reader
 * @returns {void}
 */
export function showContents(reader) {
  const { contents } = reader.opening;
  const current = reader.section();
  let next = { page: reader.opening.pages, block: 0 };
  // An entry that leads nowhere, such as the name of a part, opens at the next one that does.
  const rows = [...contents].reverse().map((entry) => {
    const target = (next = entry.page === null ? next : { page: entry.page, block: entry.block });
    const row = element("button", {
      "aria-current": entry === current && "true", autofocus: entry === current,
      click: () => {
        dialog.close();
        return reader.jump(target);
      },
    }, element("span", { dir: "auto" }, entry.title), element("small", {}, String(entry.page || "")));
    row.style.paddingInlineStart = `${0.75 + Math.min(entry.depth, 5)}rem`;
    return element("li", {}, row);
  }).reverse();
  const dialog = showPanel(reader.node, "Contents", "list", [
    rows.length > 0 ? element("ol", {}, rows) : element("p", { class: "quiet" }, "This book has no contents."),
  ]);
  const here = dialog.querySelector("[aria-current]");
  if (here) here.scrollIntoView({ block: "center" });
}

/**
 * @param {Reader} reader
 * @returns {void}
 */
export function showHighlights(reader) {
  /** @param {() => unknown} work */
  const closing = (work) => () => {
    dialog.close();
    return work();
  };
  /**
   * @param {import("./book.js").Highlight | import("./note.js").Draft} highlight
   * @param {() => unknown} edit
   * @param {boolean} isSaved
   */
  const row = ({ text, note, colour, stretches: [first] }, edit, isSaved) => {
    const where = first ? `Page ${first.from.page}` : "Not found in this file";
    return element("li", { "data-colour": colour },
      element("button", { click: closing(first && isSaved ? () => reader.jump(first.from) : edit) },
        element("q", { dir: "auto" }, text), note && element("span", { dir: "auto" }, note),
        isSaved ? element("small", {}, where) : element("span", { class: "fault" }, "Not saved yet")),
      element("button", { class: "quiet", click: closing(edit) }, "Edit"));
  };
  const rows = [
    ...drafts(reader.flow.book).map((draft) => row(draft, () => reader.marking.edit(draft), false)),
    ...reader.flow.highlights.map((each) => row(each, () => reader.marking.open(each.id), true)),
  ];
  const hint = `Select some words${reader.flow.showsSheets ? " in the text view" : ""} to highlight or add a note.`;
  const dialog = showPanel(reader.node, "Highlights", "list highlights", [
    rows.length > 0 ? element("ol", {}, rows) : element("p", { class: "quiet" }, hint),
  ]);
}

/**
 * @param {Reader} reader
 * @returns {void}
 */
export function showGoTo(reader) {
  const { pages } = reader.opening;
  const box = element("input", { required: true, autofocus: true, autocomplete: "off", enterkeyhint: "go" });
  const printed = element("input", { type: "checkbox" });
  const fault = element("p", { class: "fault", role: "alert" });
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    const typed = box.value.trim();
    try {
      const isPosition = !printed.checked && /^\d+$/.test(typed);
      const page = Number(typed);
      if (isPosition && (page < 1 || page > pages)) throw new Error(`Give a page from 1 to ${pages}.`);
      await reader.jump(isPosition ? { page } : (await reader.flow.book.get("reading", { printed: typed })).start);
      dialog.close();
      reader.flow.focus();
    } catch (error) {
      fault.replaceChildren(...coded(describe(error).split("\n")[0]));
    }
  };
  const dialog = showPanel(reader.node, "Go to a page", "go", [
    element("form", { submit }, element("label", {}, `From 1 to ${pages}`, box),
      element("label", { class: "tick" }, printed, "As printed in the book"), fault,
      element("button", { class: "primary" }, "Go")),
  ]);
}

/**
 * @param {Reader} reader
 * @returns {void}
 */
export function showSettings(reader) {
  const { item, format, formats, fixed } = reader.opening;
  /**
   * @param {string} name
   * @param {HTMLElement[]} controls
   */
  const row = (name, controls) => (
    element("div", { class: `reader-row ${name.toLowerCase()}`, role: "group", "aria-label": name },
      element("span", {}, name), controls));
  const views = [false, true].map((showsSheets) => element("button", {
    class: showsSheets ? "as-pages" : "as-text", "aria-pressed": String(showsSheets === reader.flow.showsSheets),
    click: () => {
      dialog.close();
      return reader.showAs(showsSheets);
    },
  }, showsSheets ? "Pages" : "Text"));
  const files = formats.map((name) => element("a", {
    class: "button", href: address(`#/read/${item.id}`, { format: name }), "aria-current": name === format && "true",
    click: (event) => {
      if (name === format) event.preventDefault();
      dialog.close();
    },
  }, name.toUpperCase()));
  const dialog = showPanel(reader.node, "Display", "settings", [
    row("Size", [
      element("button", { class: "smaller", "aria-label": "Smaller", click: () => reader.resize(-1) }, "A"),
      element("button", { class: "larger", "aria-label": "Larger", click: () => reader.resize(1) }, "A"),
    ]),
    fixed && row("Show", views),
    formats.length > 1 && row("File", files),
    element("ul", { class: "keys", "aria-label": "Keys" },
      KEYS.map(([keys, use]) => element("li", {}, element("kbd", {}, keys), use))),
  ]);
}
