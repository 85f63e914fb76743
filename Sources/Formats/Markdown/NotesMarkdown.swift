import Model
import Support
import TextTools

/// One book's highlights and bookmarks as Markdown. It holds nothing that changes by itself, such as a date.
package struct NotesMarkdown {
    /// The details that go into the front matter, in its order.
    private static let details: [String] = ["year", "publisher", "series", "series_index", "language", "isbn", "doi"]
    private static let numbers: Set<String> = ["year", "series_index"]

    /// Whether the user's own notes are Markdown, and so go out as they are.
    package var keepsNotesRaw: Bool = false
    private let book: Item
    private let key: String?
    private let notes: [PlacedNote]

    /// - Parameter notes: In reading order.
    package init(of book: Item, key: String?, notes: [PlacedNote]) {
        self.key = key
        self.book = book
        self.notes = notes
    }

    package var text: String {
        var blocks: [String] = [frontMatter, "# " + MarkdownText.heading(book.title)]
        blocks += MarkdownText.paragraphs(book.creators.listed())
        var last: String?
        for note in notes {
            if let heading = heading(of: note) ?? last.map({ _ in "Elsewhere in the book" }), heading != last {
                blocks.append("## " + MarkdownText.heading(heading))
                last = heading
            }
            blocks += entry(for: note)
        }
        return blocks.joined(separator: "\n\n") + "\n"
    }

    private var frontMatter: String {
        func list(_ key: String, _ values: [String]) -> [String] {
            values.isEmpty ? [] : ["\(key):"] + values.map { "  - " + YAMLText.scalar($0) }
        }
        var details: [String: String] = book.details
        details["year"] = details["year"] ?? details["published"].flatMap(Timestamp.year).map { String($0) }
        let fields: [String] = Self.details.compactMap { key in
            details[key].map { "\(key): " + (Self.numbers.contains(key) ? YAMLText.number($0) : YAMLText.scalar($0)) }
        }
        let lines: [String] =
            ["title: " + YAMLText.scalar(book.title)] + list("authors", book.creators) + fields
            + (key.map { ["citekey: " + YAMLText.scalar($0)] } ?? []) + ["shelf_id: \(book.id)"]
            + list("tags", book.tags)
        return (["---"] + lines + ["---"]).joined(separator: "\n")
    }

    /// A book without a file has only the chapters that its device named, and nothing is missing from it.
    private func heading(of note: PlacedNote) -> String? {
        if isLost(note) { return "Not found in the book" }
        return note.section.flatMap { $0.isEmpty || $0.folded == book.title.folded ? nil : $0 }
    }

    private func isLost(_ note: PlacedNote) -> Bool { note.anchor == nil && !book.files.isEmpty }

    private func entry(for note: PlacedNote) -> [String] {
        let own: [String] =
            keepsNotesRaw
            ? [note.annotation.note].compactMap(\.nonEmpty) : MarkdownText.paragraphs(note.annotation.note)
        guard let passage = note.passage else {
            return [MarkdownText.line((["Bookmark"] + remarks(on: note)).joined(separator: " · "))] + own
        }
        let source: [String] = remarks(on: note).nonEmpty.map { ["— " + $0.joined(separator: " · ")] } ?? []
        let lines: [String] = (passage.lines.map(\.trimmed).filter { !$0.isEmpty } + source).map(MarkdownText.line)
        return [lines.map { "> " + $0 }.joined(separator: "\n>\n")] + own
    }

    /// Only a printed page of the book's file is called just that.
    private func place(of note: PlacedNote) -> String? {
        guard let anchor = note.anchor else {
            let page: String? = note.annotation.devicePlace.label?.nonEmpty.map { "p. \($0) on the device" }
            return page ?? note.kindleLocation.map { "location \($0)" }
        }
        let pages: [String] =
            anchor.printedPages.nonEmpty
            ?? [anchor.pages.lowerBound, anchor.pages.upperBound].uniqued().map { String($0) }
        return (pages.count == 1 ? "p. " : "pp. ") + pages.joined(separator: "–")
            + (note.otherFormat.map { " of the \($0)" } ?? "") + (anchor.printedPages.isEmpty ? " in Shelf" : "")
    }

    /// Its place, and its colour unless that is the usual one.
    private func remarks(on note: PlacedNote) -> [String] {
        let remarks: [String?] = [
            isLost(note) ? note.section?.nonEmpty : nil,
            place(of: note),
            note.annotation.colour == .yellow ? nil : note.annotation.colour?.rawValue,
        ]
        return remarks.compactMap { $0?.singleLine }
    }
}
