import Model
import Support
import TextStore
import TextTools

/// The text is always written first and removed last, so the words never name a page that the text store lacks.
extension PageIndex {
    private static let pagesPerBatch: Int = 200

    /// Makes ready for the words of a document in the text store.
    func register(_ id: Int, hash: String, extractor: Int) throws {
        let known = try database.text("SELECT hash FROM indexed_document WHERE id = \(id)")
        guard known ?? hash == hash else {
            // After a power cut the text store may have lost its last documents, and given out their ids again.
            throw Failure(
                .damaged, "use the page index at \(database.path)", because: "it does not fit the text of the pages",
                remedy: "Nothing is lost: `index` makes it again.", file: database.path)
        }
        try prepareMarginWords()
        try database.run(
            """
            INSERT OR REPLACE INTO indexed_document (id, hash, extractor, complete)
            VALUES (\(id), \(hash), \(extractor), 0)
            """)
    }

    /// Stores newly extracted pages, and their words.
    func store(_ pages: [(document: Int, page: Page)]) throws {
        guard !pages.isEmpty else { return }
        try text.store(pages)
        let rows = pages.map { (id: PageID.of(page: $0.page.number, in: $0.document), text: $0.page.text) }
        try notingWords {
            // FTS5 writes a new segment whenever row ids go backwards.
            try addWords(of: rows.sorted { $0.id < $1.id })
            try joinBrokenWords()
            for document in Set(pages.map(\.document)) { try markIfComplete(document) }
        }
    }

    /// Adds the words that a stored document lacks here, and returns the number of pages that they were on.
    func catchUp(with document: Document) throws -> Int {
        try notingWords {
            try register(document.id, hash: document.hash, extractor: document.extractor)
            var count = 0
            var size = 0
            var batch: [(id: Int, text: PageText)] = []
            func addBatch() throws {
                size += batch.reduce(0) { $0 + $1.text.stored.utf8.count }
                if let shortage = room.shortage(forWordsOf: size) { throw shortage }
                try addWords(of: batch)
                count += batch.count
                batch = []
            }
            try text.forEachPage(of: document.id) { id, text in
                if try !hasWords(ofPage: id) { batch.append((id, text)) }
                if batch.count == Self.pagesPerBatch { try addBatch() }
            }
            if !batch.isEmpty { try addBatch() }
            try joinBrokenWords()
            if let navigation = try text.navigation(of: document.hash) { try setEntries(navigation, of: document.id) }
            try markIfComplete(document.id)
            return count
        }
    }

    /// From the words and from the text.
    func remove(_ document: Document) throws {
        try database.transaction {
            try text.forEachPage(of: document.id) { try removeWords(ofPage: $0, $1) }
            try database.run("DELETE FROM broken_word WHERE page \(PageID.span(of: document.id))")
            try setEntries(Navigation(), of: document.id)
            try database.run("DELETE FROM document_language WHERE document = \(document.id)")
            try database.run("DELETE FROM indexed_document WHERE id = \(document.id)")
        }
        try text.remove(document.id)
    }

    func removeWords(ofPage id: Int, _ text: PageText) throws {
        guard try hasWords(ofPage: id) else { return }
        let whole = try database.text("SELECT whole FROM broken_word WHERE page = \(id)") ?? ""
        let page = PageWords(ofPage: id, text, noting: newWords)
        try deleteWords(page.words + whole, ofPage: id)
        try removeClues(of: page)
        try deleteMarginWords(of: page)
    }

    func markIfComplete(_ document: Int) throws {
        let pageCount = try text.pageCount(ofComplete: document)
        try database.run(
            """
            UPDATE indexed_document
            SET complete = coalesce(\(pageCount) <= (SELECT count(*) FROM word_docsize WHERE id \(PageID.span(of: document))), 0)
            WHERE id = \(document)
            """)
        if pageCount != nil { try detectLanguage(of: document) }
    }

    func hasWords(ofPage id: Int) throws -> Bool {
        try database.int("SELECT 1 FROM word_docsize WHERE id = \(id)") != nil
    }

    func addWords(of pages: [(id: Int, text: PageText)]) throws {
        try PageWords.forEach(of: pages, noting: newWords) { page in
            // Another process may have indexed the page in the meantime.
            guard try !hasWords(ofPage: page.id) else { return }
            try database.run("INSERT INTO word (rowid, words) VALUES (\(page.id), \(page.words))")
            try addClues(of: page)
            try addMarginWords(of: page)
            if page.endsInBrokenWord {
                try database.run("INSERT OR REPLACE INTO broken_word (page) VALUES (\(page.id))")
            }
        }
    }

    /// The table keeps no text, so it must be told just what it was given.
    private func deleteWords(_ words: String, ofPage id: Int) throws {
        try database.run("INSERT INTO word (word, rowid, words) VALUES ('delete', \(id), \(words))")
    }

    /// Gives a word that runs over to the next page to the page where it begins. Pages arrive in any order.
    func joinBrokenWords() throws {
        for id in try database.ints("SELECT page FROM broken_word WHERE whole IS NULL ORDER BY page") {
            guard let next = try text.text(ofPage: id + 1), let own = try text.text(ofPage: id) else { continue }
            let completions = BrokenWord(ending: own)?.completions(on: next) ?? []
            let whole = newWords.joined(completions.joined(separator: " "))
            try database.run("UPDATE broken_word SET whole = \(whole) WHERE page = \(id)")
            guard !whole.isEmpty else { continue }
            let words = PageWords(ofPage: id, own, noting: newWords).words
            try deleteWords(words, ofPage: id)
            try database.run("INSERT INTO word (rowid, words) VALUES (\(id), \(words + whole))")
        }
    }
}
