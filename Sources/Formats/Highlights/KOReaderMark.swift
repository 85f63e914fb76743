import Model
import Support
import TextTools

/// A highlight or a bookmark, as any of KOReader's files gives it.
struct KOReaderMark {
    var passage: String?
    var note: String = ""
    var colour: String?
    var section: String?
    var label: String?
    /// In KOReader's own layout, or in the file if its pages are fixed.
    var page: Int?
    /// An XPointer, or a page and a point on it.
    var start: String = ""
    var end: String = ""
    /// As the file writes it.
    var made: String = ""
    var added: Timestamp?
    var changed: Timestamp?
    var line: Int?

    /// A position as a sidecar gives it.
    static func position(_ value: JSON, onPage page: Int? = nil) -> String? {
        if let xpointer = value.string { return xpointer.nonEmpty }
        guard let page = value.int ?? value["page"].int ?? page else { return nil }
        return "@\(page)" + ["x", "y"].compactMap { value[$0].double }.map { " \($0.rounded())" }.joined()
    }
}
