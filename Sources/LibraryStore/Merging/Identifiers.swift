import Database
import Model

/// What the search for duplicates reads of the whole library at once.
extension Library {
    /// Every book's ISBNs, each the same for its short and its long form.
    package func forEachISBN(_ body: (_ book: Int, _ key: String) -> Void) throws {
        try database.forEach("SELECT item, key FROM field WHERE name IN ('isbn', 'other_isbns')") { row in
            for key in row.text(1).utf8.split(separator: UInt8(ascii: " ")) where key.count == 12 {
                // What is no ISBN is stored by its digits, which may be a row of zeros.
                if key.contains(where: { $0 != key.first }) { body(row.int(0), String(Substring(key))) }
            }
        }
    }

    package func forEachDOI(_ body: (_ book: Int, _ key: String) -> Void) throws {
        try database.forEach("SELECT item, key FROM field WHERE name = 'doi' AND key GLOB '10.*/?*'") {
            body($0.int(0), $0.text(1))
        }
        try database.forEach("SELECT item, key FROM field WHERE name = 'other_doi'") { row in
            for key in row.text(1).split(separator: " ") where key.hasPrefix("10.") && key.dropLast().contains("/") {
                body(row.int(0), String(key))
            }
        }
    }

    package func forEachBookTitle(_ body: (_ book: Int, _ title: String) -> Void) throws {
        // Reading the table through is quicker than going by an index.
        try database.forEach("SELECT id, title FROM item WHERE +kind = 'book'") { body($0.int(0), $0.text(1)) }
    }

    /// Of these songs, or of all that have any.
    package func forEachLyric(of ids: [Int]? = nil, _ body: (_ song: Int, _ text: String) -> Void) throws {
        let among: SQL = ids.map { "item IN (SELECT value FROM \(each: $0))" } ?? "1"
        try database.forEach("SELECT item, text FROM lyrics WHERE \(among)") { body($0.int(0), $0.text(1)) }
    }

    /// For each book that came of a split, the formats that the other half has.
    package func formatsSplitOff() throws -> [Int: Set<FileFormat>] {
        var formats: [Int: Set<FileFormat>] = [:]
        try database.forEach("SELECT item, digest FROM origin WHERE source = \(Origin.splitFileSource)") {
            formats[$0.int(0), default: []].insert(FileFormat($0.text(1)))
        }
        return formats
    }

    /// The oldest first.
    package func ids(of kind: Kind) throws -> [Int] {
        try database.ints("SELECT id FROM item WHERE kind = \(kind.rawValue)").sorted()
    }
}
