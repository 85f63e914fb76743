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
        var inForce: [UInt8: (numbers: SIMD3<Int>, text: Range<Int>)] = [:]
        func add(_ sign: UInt8, _ numbers: SIMD3<Int>, _ range: Range<Int>, first: Bool = false) {
            let text = String(decoding: stored[range], as: UTF8.self).sanitized
            if sign == UInt8(ascii: "=") {
                let entry = OutlineEntry(
                    title: text, page: numbers.x > 0 ? numbers.x : nil, block: numbers.y, depth: numbers.z)
                outline.insert(entry, at: first ? 0 : outline.count)
            } else if sign == UInt8(ascii: "#"), numbers.x > 0 {
                let page = PrintedPage(label: text, page: numbers.x, block: numbers.y)
                printedPages.insert(page, at: first ? 0 : printedPages.count)
            }
        }
        var start = 0
        while start < stored.count {
            let end = stored[start...].firstIndex(of: 0x0A) ?? stored.count
            defer { start = end + 1 }
            guard let (numbers, textStart) = Self.numbers(in: stored[start..<end]) else { continue }
            let sign = stored[start]
            guard let wanted, numbers.x != wanted else {
                add(sign, numbers, textStart..<end)
                continue
            }
            let last = inForce[sign]?.numbers ?? SIMD3(1, 0, 0)
            if numbers.x < wanted && (numbers.x, numbers.y) >= (last.x, last.y) {
                inForce[sign] = (numbers, textStart..<end)
            }
        }
        for (sign, line) in inForce { add(sign, line.numbers, line.text, first: true) }
        self.init(outline: outline, printedPages: printedPages)
    }

    /// A line's page, block and depth, and where its text begins.
    private static func numbers(in line: Slice<UnsafeRawBufferPointer>) -> (numbers: SIMD3<Int>, end: Int)? {
        var numbers = SIMD3<Int>.zero
        var position = line.startIndex + 2
        for field in 0..<3 {
            let start = position
            while position < line.endIndex && position - start < 9 && line[position] &- 0x30 < 10 {
                numbers[field] = numbers[field] * 10 + Int(line[position] - 0x30)
                position += 1
            }
            guard position > start, position < line.endIndex, line[position] == 0x20 else { return nil }
            position += 1
        }
        return numbers.z <= UInt16.max ? (numbers, position) : nil
    }
}
