import Model
import Support
import TextTools

extension PageIndex {
    /// The document's id, and the pages that it still lacks.
    func register(hash: String, pageCount: Int) throws -> (id: Int, missing: [ClosedRange<Int>]) {
        let count = min(pageCount, 1 << Self.pageBits - 1)
        try database.run("INSERT OR IGNORE INTO document (hash, page_count) VALUES (\(hash), \(count))")
        let id = try database.int("SELECT id FROM document WHERE hash = \(hash)") ?? 0
        try database.run("UPDATE document SET failure = NULL WHERE id = \(id)")
        try markIfComplete(id)
        var missing: [ClosedRange<Int>] = []
        var next = 1
        let present = try database.ints("SELECT id FROM page WHERE id \(Self.span(of: id)) ORDER BY id")
        for number in present.map(Self.number(ofPage:)) + [count + 1] {
            if number > next { missing.append(next...number - 1) }
            next = number + 1
        }
        return (id, missing)
    }

    func store(_ pages: [(document: Int, page: Page)]) throws {
        guard !pages.isEmpty else { return }
        // FTS5 writes a new segment whenever row ids go backwards.
        let rows = pages.map { (id: $0.document << Self.pageBits + $0.page.number, page: $0.page) }.sorted {
            $0.id < $1.id
        }
        try database.transaction {
            var added: [(id: Int, page: Page)] = []
            for row in rows {
                try database.run(
                    "INSERT OR IGNORE INTO page VALUES (\(row.id), \(row.page.label), \(row.page.text.stored))")
                // Another process may have indexed it in the meantime.
                if database.changedRowCount > 0 { added.append(row) }
            }
            for (id, page) in added {
                try database.run(
                    "INSERT INTO page_words (rowid, words) VALUES (\(id), \(Self.words(of: page.text.stored)))")
            }
            for document in Set(pages.map(\.document)) { try markIfComplete(document) }
        }
    }

    func markFailed(_ document: Int, because reason: String) throws {
        try database.run("UPDATE document SET failure = \(reason) WHERE id = \(document)")
    }

    func remove(_ document: Document) throws {
        let span = Self.span(of: document.id)
        try database.transaction {
            try database.forEach("SELECT id, text FROM page WHERE id \(span) ORDER BY id") { row in
                try database.run(
                    "INSERT INTO page_words (page_words, rowid, words) VALUES ('delete', \(row.int(0)), \(Self.words(of: row.text(1))))"
                )
            }
            try database.run("DELETE FROM page WHERE id \(span)")
            try database.run("DELETE FROM document WHERE id = \(document.id)")
        }
    }

    private func markIfComplete(_ document: Int) throws {
        try database.run(
            """
            UPDATE document SET complete = page_count <= (SELECT count(*) FROM page WHERE page.id \(Self.span(of: document)))
            WHERE id = \(document)
            """)
    }

    /// The page's words. Where a hyphen at a line's end was taken to be real, the joined spelling follows too, so
    /// that the word is found whether or not that guess was right.
    private static func words(of stored: String) -> String {
        var words = Words.joined(stored)
        let bytes = Array(stored.utf8)
        let keptHyphen = Array("-\(PageText.wordBreak)".utf8)
        for offset in bytes.indices where bytes[offset] == keptHyphen[0] && bytes[offset...].starts(with: keptHyphen) {
            let before = Words.of(String(decoding: bytes[..<offset].suffix(60), as: UTF8.self)).last ?? ""
            let after = Words.of(String(decoding: bytes[offset...].prefix(60), as: UTF8.self)).first ?? ""
            words += before + after + " "
        }
        return words
    }
}
