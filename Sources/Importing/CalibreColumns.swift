import Database
import Markup
import Model
import Support
import TextTools

/// A column that the user added to a calibre library. It becomes the detail of its lookup name, without the `#`.
struct CalibreColumn {
    /// The details that calibre's own fields fill.
    private static let builtIn: Set<String> = [
        "published", "comments", "isbn", "rating", "series", "series_index", "publisher", "language", "other_languages",
        "identifiers",
    ]

    private let id: Int
    let label: String
    private let type: String
    /// Whether its values stand in a table of their own, to which books are linked.
    private let isLinked: Bool
    private let display: JSON

    static func all(in database: Connection) throws -> [CalibreColumn] {
        try database.rows(
            "SELECT id, label, datatype, normalized, display FROM custom_columns WHERE NOT mark_for_delete ORDER BY id"
        ) {
            CalibreColumn(
                id: $0.int(0), label: $0.text(1), type: $0.text(2), isLinked: $0.bool(3),
                display: (try? JSON(parsing: $0.text(4))) ?? .null)
        }
    }

    /// calibre works such a column out from a template whenever it shows it, and stores no values.
    var isComputed: Bool { type == "composite" }

    var tables: [String] { isLinked ? [table, linkTable] : [table] }

    /// Rows of a book's id, a value and, in a series, the book's number.
    var rows: SQL {
        let value: String =
            switch type {
            case "rating": "iif(own.value > 0, printf('%g', own.value / 2.0), NULL)"
            case "float": "iif(own.value NOT NULL, printf('%.15g', own.value), NULL)"
            case "bool": "CASE WHEN own.value THEN 'yes' WHEN NOT own.value THEN 'no' END"
            default: "own.value"
            }
        let number: String = type == "series" ? "iif(extra NOT NULL, printf('%.15g', extra), NULL)" : "NULL"
        // Nothing of the file but a number goes into this text.
        return SQL(
            stringLiteral: isLinked
                ? "SELECT book, \(value), \(number) FROM \(linkTable) AS link JOIN \(table) AS own ON own.id = link.value ORDER BY link.id"
                : "SELECT book, \(value), NULL FROM \(table) AS own")
    }

    /// The name of its detail.
    var name: String { Self.builtIn.contains(label) || DetailEdit.isReserved(label) ? "calibre_" + label : label }

    /// Which of its values go to another detail than the one of its name.
    var misfits: String {
        label == "doi" ? "the book has another DOI" : "its value is no \(label == "status" ? "reading status" : "date")"
    }

    /// - Returns: The name of the detail that took the value, if there was one.
    func add(_ row: DatabaseRow, to item: inout Item) -> String? {
        guard let value = row.optionalText(1).flatMap(text)?.nonEmpty else { return nil }
        if label == "doi" && item.details[label] == value { return nil }
        let name: String = fits(value, in: item) ? name : "calibre_" + label
        let separator: String = display["is_names"].bool == true ? " & " : ", "
        item.details[name] = (item.details[name].map { $0 + separator } ?? "") + value
        if let number = row.optionalText(2) { item.details[name + "_index"] = number }
        return name
    }

    /// Shelf writes `status` and `finished` itself, so they take only what means the same to it.
    /// A DOI among the book's identifiers comes before that of a column.
    private func fits(_ value: String, in item: Item) -> Bool {
        switch label {
        case "doi": item.details[label] == nil
        case "status": item.details[label] == nil && ReadingStatus(named: value) != nil
        case "finished":
            item.details[label] == nil
                && (type == "bool" || DetailRule.date.tidied(value) != nil
                    || ReadingStatus.wordsForYes.contains(value.lowercased()))
        default: true
        }
    }

    private var table: String { "custom_column_\(id.magnitude)" }
    private var linkTable: String { "books_\(table)_link" }

    private func text(of stored: String) -> String? {
        switch type {
        case "datetime": Timestamp(parsing: stored).map(CalibreLibrary.day)
        case "comments" where (display["interpret_as"].string ?? "html") == "html": stored.withoutHTML
        default: stored
        }
    }
}
