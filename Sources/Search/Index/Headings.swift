import Database
import Model
import Support
import TextStore
import TextTools

/// A row of `heading_word`: a heading on a page, or an entry of the contents that leads to it. Its id holds all that
/// ranking needs, so nothing has to be looked up.
struct HeadingID: Hashable {
    static let mostOfEachKind: Int = 128
    private static let longest: Int = 15
    private static let pageShift: Int = 12

    let row: Int

    init(row: Int) { self.row = row }

    /// - Parameter number: Among those of its kind on the page.
    init(page: Int, isEntry: Bool, number: Int, length: Int) {
        row = page << Self.pageShift | (isEntry ? 1 << 11 : 0) | number << 4 | min(length, Self.longest)
    }

    /// A `PageID`.
    var page: Int { row >> Self.pageShift }
    var isEntry: Bool { row & 1 << 11 != 0 }
    /// In words, without its numbering.
    var length: Int { max(1, row & Self.longest) }
}

extension PageIndex {
    /// Anything longer is a paragraph in large type.
    private static let longestHeading: Int = 300

    var headingTable: FullTextTable { FullTextTable("heading_word", in: database) }

    func addHeadings(_ titles: [String], ofPage id: Int) throws {
        for (number, title) in titles.enumerated() { try add(title, page: id, isEntry: false, number: number) }
    }

    func removeHeadings(ofPage id: Int) throws {
        let first = HeadingID(page: id, isEntry: false, number: 0, length: 0).row
        let end = HeadingID(page: id, isEntry: true, number: 0, length: 0).row
        try database.run("DELETE FROM heading_word WHERE rowid >= \(first) AND rowid < \(end)")
    }

    /// Replaces the entries that the document had.
    func setEntries(_ navigation: Navigation, of document: Int) throws {
        let start = HeadingID(page: PageID.of(page: 0, in: document), isEntry: false, number: 0, length: 0).row
        let end = HeadingID(page: PageID.of(page: 0, in: document + 1), isEntry: false, number: 0, length: 0).row
        let old = try database.ints("SELECT rowid FROM heading_word WHERE rowid >= \(start) AND rowid < \(end)")
        for row in old where HeadingID(row: row).isEntry {
            try database.run("DELETE FROM heading_word WHERE rowid = \(row)")
        }
        let entriesByPage = Dictionary(grouping: navigation.outline) { $0.page ?? 0 }
        // FTS5 writes a new segment whenever row ids go backwards.
        for (page, entries) in entriesByPage.sorted(by: { $0.key < $1.key })
        where (1...PageID.highestNumber).contains(page) {
            for (number, entry) in entries.enumerated() {
                try add(entry.title, page: PageID.of(page: page, in: document), isEntry: true, number: number)
            }
        }
    }

    private func add(_ title: String, page: Int, isEntry: Bool, number: Int) throws {
        guard number < HeadingID.mostOfEachKind, title.utf8.count <= Self.longestHeading,
            let words = Words.joined(title).nonEmpty
        else { return }
        let length = words.utf8.count { $0 == 0x20 } - Self.numberingLength(of: title)
        let id = HeadingID(page: page, isEntry: isEntry, number: number, length: max(1, length))
        try database.run("INSERT OR REPLACE INTO heading_word (rowid, words) VALUES (\(id.row), \(words))")
    }

    /// How many words `3.2`, `B.1`, `IV.` or `Chapter 3:` are, where a title begins so.
    private static func numberingLength(of title: String) -> Int {
        func length(ofNumbering part: ArraySlice<UInt8>, afterName: Bool) -> Int? {
            let pieces = part.split { $0.equals(".") || $0.equals(":") }
            let isMarked = afterName || pieces.count > 1 || part.last?.equals(".") == true
            let isNumbering = pieces.allSatisfy { piece in
                piece.allSatisfy(\.isDigit)
                    || isMarked && piece.allSatisfy { isCapital($0) && (piece.count == 1 || "IVX".utf8.contains($0)) }
            }
            return isNumbering && !pieces.isEmpty ? pieces.count : nil
        }
        func isCapital(_ byte: UInt8) -> Bool { byte &- 0x41 < 26 }
        // A no-break space may follow the number.
        let parts = Array(title.utf8).split(maxSplits: 2) { $0 <= 0x20 || $0 == 0xC2 }.map { $0.drop { $0 == 0xA0 } }
        guard parts.count > 1 else { return 0 }
        if let length = length(ofNumbering: parts[0], afterName: false) { return length }
        guard parts.count > 2, parts[0].first.map({ isCapital($0) || $0 >= 0x80 }) == true else { return 0 }
        return length(ofNumbering: parts[1], afterName: true).map { $0 + 1 } ?? 0
    }
}
