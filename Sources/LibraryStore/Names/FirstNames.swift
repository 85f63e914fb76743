import Database
import Model
import Support
import TextTools

/// The names that begin with one letter, or with what sorts before or after all letters.
package struct NameInitial: Equatable, Sendable {
    private static let letters: [String] = "abcdefghijklmnopqrstuvwxyz".map { String($0) }
    /// It sorts after every word that begins with z, and before other scripts.
    private static let afterLetters: String = "z\u{FFFF}"

    package static let all: [NameInitial] =
        [NameInitial(title: "#", start: nil, end: "a")]
        + zip(letters, letters.dropFirst() + [afterLetters]).map {
            NameInitial(title: $0.uppercased(), start: $0, end: $1)
        }
        + [NameInitial(title: "Other", start: afterLetters, end: nil)]

    package let title: String
    fileprivate let start: String?
    fileprivate let end: String?
}

/// The first of the names that books have, A to Z. As in `FirstBooks`, each walks an index until it has enough.
extension Library {
    private static let booksOfLabel: SQL =
        "SELECT 1 FROM item_label CROSS JOIN book ON book.item = item_label.item WHERE item_label.label = label.id"

    package func labelsOfBooks(_ count: Int, as role: LabelRole, under initial: NameInitial?) throws -> [String] {
        let start: [UInt8] = initial?.start.map(SortKey.of(name:)) ?? []
        let end: SQL = initial?.end.map { "sort_key < \(SortKey.of(name: $0))" } ?? "1"
        return try database.rows(
            """
            SELECT name FROM label INDEXED BY label_by_order WHERE role = \(role.rawValue) AND sort_key >= \(start)
            AND \(end) AND EXISTS (\(Self.booksOfLabel)) ORDER BY sort_key, id LIMIT \(count)
            """
        ) { $0.text(0) }
    }

    /// It stops counting at `most`.
    package func bookCount(labelled name: String, as role: LabelRole, upTo most: Int) throws -> Int {
        try database.int(
            """
            SELECT count(*) FROM (
                SELECT 1 FROM label CROSS JOIN item_label ON item_label.label = label.id
                CROSS JOIN book ON book.item = item_label.item
                WHERE role = \(role.rawValue) AND key = \(role.key(of: name)) LIMIT \(most))
            """) ?? 0
    }

    /// With the number of their books, in the order of their folded names.
    package func seriesOfBooks(_ count: Int, under initial: NameInitial?) throws -> [LabelCount] {
        let start: String = initial?.start ?? ""
        let end: String = initial?.end ?? "\u{10FFFF}"
        let source: SQL = "field CROSS JOIN book ON book.item = field.item"
        var found: [String: LabelCount] = [:]
        try database.forEach(
            """
            SELECT key, min(value), count(*) FROM \(source) WHERE name = 'series' AND key >= \(start) AND key < \(end)
            GROUP BY key ORDER BY key LIMIT \(count)
            """
        ) { found[$0.text(0)] = LabelCount(name: $0.text(1).singleLine, count: $0.int(2)) }
        try database.forEach("SELECT value FROM \(source) WHERE name = 'other_series'") { row in
            for entry in OtherSeries.entries(in: row.text(0)) {
                let key: String = entry.name.folded
                guard !key.utf8.lexicographicallyPrecedes(start.utf8), key.utf8.lexicographicallyPrecedes(end.utf8)
                else { continue }
                found[key] = LabelCount(name: found[key]?.name ?? entry.name, count: (found[key]?.count ?? 0) + 1)
            }
        }
        return found.sorted { $0.key.utf8.lexicographicallyPrecedes($1.key.utf8) }.prefix(count).map(\.value)
    }
}
