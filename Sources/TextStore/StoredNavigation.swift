import Database
import Model
import Support
import TextTools

/// A document's contents and printed pages. Their table is made by the first that is stored, so a store may lack it.
extension TextStore {
    /// Nil if none is stored, which is not the same as a book that has none.
    package func navigation(of hash: String) throws -> Navigation? {
        guard try file.has(table: "navigation") else { return nil }
        return try database.text(
            "SELECT entries FROM navigation JOIN document ON document.id = navigation.document WHERE hash = \(hash)"
        ).map(Navigation.init(stored:))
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

    /// Split by bytes, because a space and a combining mark after it are one character.
    fileprivate init(stored: String) {
        var outline: [OutlineEntry] = []
        var printedPages: [PrintedPage] = []
        for line in Array(stored.sanitized.utf8).split(separator: 0x0A) {
            let fields = line.split(separator: 0x20, maxSplits: 4, omittingEmptySubsequences: false).map {
                String(decoding: $0, as: UTF8.self)
            }
            guard fields.count == 5, let page = UInt32(fields[1]).map(Int.init),
                let block = UInt32(fields[2]).map(Int.init), let depth = UInt16(fields[3]).map(Int.init)
            else { continue }
            if fields[0] == "=" {
                outline.append(OutlineEntry(title: fields[4], page: page > 0 ? page : nil, block: block, depth: depth))
            } else if fields[0] == "#", page > 0 {
                printedPages.append(PrintedPage(label: fields[4], page: page, block: block))
            }
        }
        self.init(outline: outline, printedPages: printedPages)
    }
}
