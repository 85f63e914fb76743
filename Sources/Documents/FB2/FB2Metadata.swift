import Markup
import Support
import TextTools

extension BookMetadata {
    /// From a FictionBook's `description`. Its `document-info` is about whoever made the file, and so is not used.
    init(fictionBook description: MarkupElement) {
        self.init()
        let book = description.first("title-info")
        let edition = description.first("publish-info")
        func text(_ name: String, in parent: MarkupElement?) -> String? { parent?.first(name)?.text.trimmed.nonEmpty }
        // One more than are kept, so that the cut is told.
        func people(_ role: String) -> [String] {
            (book?.all(role) ?? []).prefix(Self.mostNames + 1).map { person in
                let names = ["first-name", "middle-name", "last-name"].compactMap { text($0, in: person) }
                return names.joined(separator: " ").nonEmpty ?? text("nickname", in: person)
                    ?? (person.children.isEmpty ? person.text : "")
            }
        }

        title = text("book-title", in: book) ?? text("book-name", in: edition) ?? ""
        authors = people("author")
        translators = people("translator")
        language = text("lang", in: book) ?? ""
        subjects = book?.all("genre").map(\.text) ?? []
        publisher = text("publisher", in: edition) ?? ""
        identifiers = text("isbn", in: edition)?.split { $0 == "," || $0 == ";" }.map(String.init) ?? []
        date = text("year", in: edition) ?? book?.first("date")?["value"]?.nonEmpty ?? text("date", in: book) ?? ""
        self.description = book?.first("annotation").map(Self.html) ?? ""

        let sequences = (book?.all("sequence") ?? []) + (edition?.all("sequence") ?? [])
        let sequence = sequences.first { $0["name"]?.trimmed.isEmpty == false }
        series = sequence?["name"] ?? ""
        // Editors write 0 for no number.
        seriesIndex = sequence?["number"].flatMap { $0 == "0" ? nil : $0 } ?? ""
    }

    private static func html(of element: MarkupElement) -> String {
        let isParagraph = ["p", "v", "subtitle", "text-author", "tr"].contains(element.name)
        guard isParagraph || element.children.isEmpty else { return element.children.map(html).joined() }
        let text = element.text.singleLine.replacing("&", with: "&amp;").replacing("<", with: "&lt;")
        return text.isEmpty ? "" : "<p>\(text)</p>"
    }
}
