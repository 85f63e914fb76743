// #/add: a book by its file, and a song by its lyrics.
import { change } from "../api.js";
import { describe, element, icon } from "../dom.js";
import { added, fault, offerUndo } from "./outcome.js";
import { upload, uploads } from "./uploads.js";

const UPLOAD = "M12 16V5M7.5 9L12 4.5 16.5 9M5 15v4.5h14V15";
const DRAFT = "shelf-lyrics-draft";

/**
 * @param {import("../router.js").Visit} visit
 * @returns {Promise<import("../router.js").View>}
 */
export async function view({ signal }) {
  const content = element("div", { class: "library adding" }, element("h1", { class: "unseen" }, "Add"),
    element("section", {}, element("h2", {}, "Add a book"), dropZone(signal), uploads),
    element("section", {}, element("h2", {}, "Add lyrics"), lyricsForm()));
  // The library may have changed meanwhile, in another view or on another device.
  offerUndo();
  addEventListener("focus", offerUndo, { signal });
  return { title: "Add", content };
}

/**
 * The whole window takes a drop, since a file that misses would replace the page.
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function dropZone(signal) {
  // It names no types, since phones grey out files whose type they do not know.
  const chooser = element("input", {
    type: "file", multiple: true, class: "unseen",
    change: () => {
      [...chooser.files || []].forEach(upload);
      chooser.value = "";
    },
  });
  const zone = element("label", { class: "drop" }, chooser, icon(UPLOAD),
    element("span", { class: "button primary" }, "Choose files"), element("span", {}, "or drop them here"),
    element("small", { class: "quiet" }, "PDF, EPUB, MOBI, AZW3, FB2, DjVu, CBZ, text, Markdown or HTML"));
  /** @type {(event: DragEvent) => void} */
  const follow = (event) => {
    if (!event.dataTransfer || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop") [...event.dataTransfer.files].forEach(upload);
  };
  addEventListener("dragover", follow, { signal });
  addEventListener("dragleave", follow, { signal });
  addEventListener("drop", follow, { signal });
  return zone;
}

/** @returns {HTMLElement} */
function lyricsForm() {
  const fields = {
    title: element("input", { name: "title", autocomplete: "off", dir: "auto" }),
    artist: element("input", { name: "artist", dir: "auto" }),
    lyrics: element("textarea", { name: "lyrics", required: true, rows: 10, dir: "auto" }),
    tags: element("input", { name: "tags", placeholder: "Optional, with commas between", autocapitalize: "off" }),
  };
  /** @type {() => Record<string, string>} */
  const typed = () => Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.value]));
  /** @type {(values: Record<string, string>) => void} */
  const fill = (values) => {
    for (const [name, field] of Object.entries(fields)) field.value = values[name] || "";
    draft(typed());
  };
  const outcome = element("div", { role: "status" });
  const save = element("button", { class: "primary" }, "Add the song");
  // A disabled button would drop the focus.
  let isSaving = false;
  fill(draft());
  return element("form", {
    input: () => draft(typed()),
    submit: async (event) => {
      event.preventDefault();
      if (isSaving) return;
      isSaving = true;
      const values = typed();
      try {
        const addition = await change("POST", "songs", { ...values, tags: [values.tags] });
        outcome.replaceChildren(added(addition, () => { if (!Object.values(typed()).join("")) fill(values); }));
        // What was typed during the wait stays, in this form or in the one of a later visit.
        if (JSON.stringify({ ...typed(), ...draft() }) === JSON.stringify(values)) fill({});
      } catch (error) {
        outcome.replaceChildren(fault(describe(error)));
      }
      isSaving = false;
      outcome.scrollIntoView({ block: "nearest" });
    },
  }, element("label", {}, "Title", fields.title), element("label", {}, "Artist", fields.artist),
  element("label", {}, "Lyrics", fields.lyrics), element("label", {}, "Tags", fields.tags), save, outcome);
}

/**
 * What was typed outlasts a reload and a look at another view, where the browser allows that.
 * @param {Record<string, string>} [values] to keep
 * @returns {Record<string, string>}
 */
function draft(values) {
  try {
    if (values) sessionStorage.setItem(DRAFT, JSON.stringify(values));
    return values || JSON.parse(sessionStorage.getItem(DRAFT) || "{}");
  } catch (noStorage) {
    return {};
  }
}
