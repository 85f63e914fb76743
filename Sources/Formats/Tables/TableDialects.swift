import Model
import Support
import TextTools

/// What calibre and Goodreads mean by their columns.
extension TableEntry {
    mutating func applyCalibre() {
        setOrigin(key: self[key: "uuid"])
        // Commas belong to a name, and `&&` is an ampersand in it.
        let names = self[.authors].singleLine.split(separator: " & ").map { $0.replacing("&&", with: "&").trimmed }
        draft.item.creators = names.filter { $0 != "Unknown" }
        if draft.item.details["isbn"] == nil {
            let identifier = self[key: "identifiers"].fields(separatedBy: ",").first { $0.hasPrefix("isbn:") }
            draft.item.details["isbn"] = identifier.flatMap { TableCell.detail(String($0.dropFirst(5)), key: "isbn") }
        }
        // Every book has an index, even outside a series.
        if draft.item.details["series"] == nil { draft.item.details["series_index"] = nil }
        dropZeroRating()
    }

    mutating func applyGoodreads() {
        setOrigin(key: self[key: "bookid"])
        draft.item.creators = [self[.authors]].filter { !$0.isEmpty } + self[.moreAuthors].fields(separatedBy: ",")
        draft.item.tags = draft.item.tags.uniqued()
        draft.item.details["review"] = draft.item.details["review"]?.replacing("<br/>", with: "\n")
        moveSeriesOutOfTitle()
        dropZeroRating()
    }

    private mutating func setOrigin(key: String) {
        draft.origin = key.nonEmpty.map { Origin(source: header.dialect.rawValue, key: $0) }
    }

    private mutating func dropZeroRating() {
        if draft.item.details["rating"] == "0" { draft.item.details["rating"] = nil }
    }

    /// `Tide Tables (Harbour, #2)` is the book that other sources call `Tide Tables`.
    private mutating func moveSeriesOutOfTitle() {
        let title = draft.item.title.singleLine
        guard title.last == ")", let opening = title.lastIndex(of: "("),
            case let inside = title[opening...].dropFirst().dropLast(), let mark = inside.lastIndex(of: "#"),
            case let index = inside[mark...].dropFirst(), index.first?.isNumber == true,
            let bare = title[..<opening].trimmed.nonEmpty, let series = inside[..<mark].trimmed.nonEmpty
        else { return }
        draft.item.title = bare
        draft.item.details["series"] = series.last == "," ? String(series.dropLast()) : series
        draft.item.details["series_index"] = String(index)
    }
}
