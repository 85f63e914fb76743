import Database
import Model
import Support
import TextTools

/// A document's contents and printed pages. Their table is made by the first that is stored, so a store may lack it.
extension TextStore {
    /// Nil if none is stored, which is not the same as a book that has none.
    /// - Parameter page: To get only what is in force on that page, which is far quicker.
    package func navigation(of hash: String, around page: Int? = nil) throws -> Navigation? {
        guard try file.has(table: "navigation") else { return nil }
        return try database.row(
            "SELECT entries FROM navigation JOIN document ON document.id = navigation.document WHERE hash = \(hash)"
        ) { Navigation(stored: $0.buffer(0), around: page) }
    }

    /// Does nothing if the document is no longer there.
    package func store(_ navigation: Navigation, of document: Int) throws {
        try database.transaction {
            try database.execute(
                script:
                    "CREATE TABLE IF NOT EXISTS navigation (document INTEGER PRIMARY KEY, entries TEXT NOT NULL) STRICT"
            )
            try database.run(
                """
                INSERT OR REPLACE INTO navigation (document, entries)
                SELECT id, \(navigation.stored) FROM document WHERE id = \(document)
                """)
        }
    }

    /// For text that was stored without it. A reader does not wait for another process, so it may do nothing.
    package func storeIfFree(_ navigation: Navigation, of hash: String) throws {
        guard refusal == nil, file.isWritable, let document = try document(hash) else { return }
        _ = try database.transactionIfFree(within: 0.02) { try store(navigation, of: document.id) }
    }

    /// What is printed on each page, in order. Nil while the document lacks any page.
    package func labels(of hash: String) throws -> [PrintedPage]? {
        guard let document = try document(hash), document.isComplete else { return nil }
        return try database.rows("SELECT id, label FROM page WHERE id \(PageID.span(of: document.id)) ORDER BY id") {
            PrintedPage(label: $0.text(1), page: PageID.number(of: $0.int(0)), block: 0)
        }
    }

    func removeNavigation(of document: Int) throws {
        guard try file.has(table: "navigation") else { return }
        try database.run("DELETE FROM navigation WHERE document = \(document)")
    }
}

/// A line for each entry: its sign, page, block and depth, then its text. Page 0 leads nowhere.
///
///     = 12 3 1 The Age of the Tide
///     # 12 5 0 xii
extension Navigation {
    fileprivate var stored: String {
        let contents = outline.map { "= \($0.page ?? 0) \($0.block) \($0.depth) \($0.title.singleLine)" }
        let printed = printedPages.map { "# \($0.page) \($0.block) 0 \($0.label.singleLine)" }
        return (contents + printed).joined(separator: "\n")
    }

    /// Read as bytes, because a space and a combining mark after it are one character, and a manual has thousands.
    fileprivate init(stored: UnsafeRawBufferPointer, around wanted: Int?) {
        var outline: [OutlineEntry] = []
        var printedPages: [PrintedPage] = []
        /// Of the contents and of the printed pages, the last that begins before the page that is wanted.
        var entryInForce: Line?
        var printedInForce: Line?
        func add(_ line: Line, first: Bool = false) {
            let text = String(decoding: UnsafeRawBufferPointer(rebasing: stored[line.text]), as: UTF8.self).sanitized
            if line.isEntry {
                let entry = OutlineEntry(
                    title: text, page: line.page > 0 ? line.page : nil, block: line.block, depth: line.depth)
                outline.insert(entry, at: first ? 0 : outline.count)
            } else if line.page > 0 {
                let page = PrintedPage(label: text, page: line.page, block: line.block)
                printedPages.insert(page, at: first ? 0 : printedPages.count)
            }
        }
        let bytes = stored.assumingMemoryBound(to: UInt8.self)
        var start = 0
        while start < bytes.count {
            let end = bytes.endOfLine(from: start)
            defer { start = end + 1 }
            guard let line = Line(bytes, start..<end) else { continue }
            guard let wanted, line.page != wanted else {
                add(line)
                continue
            }
            guard line.page < wanted, line.follows(line.isEntry ? entryInForce : printedInForce) else { continue }
            if line.isEntry { entryInForce = line } else { printedInForce = line }
        }
        if let entryInForce { add(entryInForce, first: true) }
        if let printedInForce { add(printedInForce, first: true) }
        self.init(outline: outline, printedPages: printedPages)
    }
}

/// One line of a stored `Navigation`.
private struct Line {
    /// Of the contents, and not a printed page.
    let isEntry: Bool
    let page: Int
    let block: Int
    let depth: Int
    let text: Range<Int>

    init?(_ bytes: UnsafeBufferPointer<UInt8>, _ range: Range<Int>) {
        var position = range.lowerBound + 2
        func takeNumber() -> Int? {
            let start = position
            var number = 0
            while position < range.upperBound && position - start < 9 && bytes[position].isDigit {
                number = number * 10 + Int(bytes[position] - 0x30)
                position += 1
            }
            guard position > start, position < range.upperBound, bytes[position] == 0x20 else { return nil }
            position += 1
            return number
        }
        isEntry = bytes[range.lowerBound] == UInt8(ascii: "=")
        guard isEntry || bytes[range.lowerBound] == UInt8(ascii: "#"),
            let page = takeNumber(), let block = takeNumber(), let depth = takeNumber(), depth <= UInt16.max
        else { return nil }
        (self.page, self.block, self.depth) = (page, block, depth)
        text = position..<range.upperBound
    }

    /// Whether it leads to a page, at or after the place of the other.
    func follows(_ other: Line?) -> Bool { (page, block) >= (other?.page ?? 1, other?.block ?? 0) }
}
