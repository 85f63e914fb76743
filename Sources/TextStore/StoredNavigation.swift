import Database
import Model

/// A document's contents and printed pages. Their table is made by the first that is stored, so a store may lack it.
extension TextStore {
    /// Nil if none is stored, which is not the same as a book that has none.
    package func navigation(of hash: String) throws -> Navigation? { try navigationLines(of: hash)?.whole }

    /// For asking what is in force on some pages.
    package func navigationLines(of hash: String) throws -> NavigationLines? {
        guard try file.has(table: "navigation") else { return nil }
        return try database.row(
            "SELECT entries FROM navigation JOIN document ON document.id = navigation.document WHERE hash = \(hash)"
        ) { NavigationLines(stored: $0.buffer(0)) }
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
                SELECT id, \(NavigationLines.text(of: navigation)) FROM document WHERE id = \(document)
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
