import Database
import Model

extension TextStore {
    /// A document that is about to be extracted.
    package struct Registration {
        package let id: Int
        package let missingPages: [ClosedRange<Int>]
    }

    /// Everything in `body` is stored together.
    package func transaction<Result>(_ body: () throws -> Result) throws -> Result { try database.transaction(body) }

    package func register(hash: String, pageCount: Int, extractor: Int) throws -> Registration {
        let count = min(pageCount, PageID.highestNumber)
        try database.run(
            """
            INSERT INTO document (hash, extractor, page_count) VALUES (\(hash), \(extractor), \(count))
            ON CONFLICT (hash) DO UPDATE SET failure = NULL
            """)
        let id = try database.int("SELECT id FROM document WHERE hash = \(hash)") ?? 0
        try markIfComplete(id)
        var missing: [ClosedRange<Int>] = []
        var next = 1
        let present = try database.ints("SELECT id FROM page WHERE id \(PageID.span(of: id)) ORDER BY id")
        for number in present.map(PageID.number) + [count + 1] {
            if number > next { missing.append(next...number - 1) }
            next = number + 1
        }
        return Registration(id: id, missingPages: missing)
    }

    /// A page that another process has stored in the meantime stays as it is.
    package func store(_ pages: [(document: Int, page: Page)]) throws {
        try database.transaction {
            for (document, page) in pages {
                try database.run(
                    """
                    INSERT OR IGNORE INTO page (id, label, text)
                    VALUES (\(PageID.of(page: page.number, in: document)), \(page.label), \(page.text.stored))
                    """)
            }
            for document in Set(pages.map(\.document)) { try markIfComplete(document) }
        }
    }

    package func markFailed(_ document: Int, because reason: String) throws {
        try database.run("UPDATE document SET failure = \(reason) WHERE id = \(document)")
    }

    package func remove(_ document: Int) throws {
        try database.transaction {
            try database.run("DELETE FROM page WHERE id \(PageID.span(of: document))")
            try removeNavigation(of: document)
            try forgetReplacedPages(of: document)
            try database.run("DELETE FROM document WHERE id = \(document)")
        }
    }

    private func markIfComplete(_ document: Int) throws {
        try database.run(
            """
            UPDATE document
            SET complete = page_count <= (SELECT count(*) FROM page WHERE page.id \(PageID.span(of: document)))
            WHERE id = \(document)
            """)
    }
}
