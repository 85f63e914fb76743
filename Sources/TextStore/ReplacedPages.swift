import Database
import Model

/// Pages that hold recognised text in place of their own. Their own is kept aside, so that it can be put back.
extension TextStore {
    /// What each such page was recognised in, by its document's id and its number.
    package func replacedPages() throws -> [Int: [Int: String]] {
        guard try hasReplacedPages else { return [:] }
        var languages: [Int: [Int: String]] = [:]
        try database.forEach("SELECT id, languages FROM replaced_page") {
            languages[PageID.document(of: $0.int(0)), default: [:]][PageID.number(of: $0.int(0))] = $0.text(1)
        }
        return languages
    }

    /// - Parameters:
    ///   - id: A `PageID`.
    ///   - recognised: Nil to put the page's own text back, which empty text does too.
    package func replace(page id: Int, with recognised: RecognisedPage?) throws {
        try database.transaction {
            try database.run(
                """
                CREATE TABLE IF NOT EXISTS replaced_page (
                    id INTEGER PRIMARY KEY, languages TEXT NOT NULL, own_text TEXT NOT NULL
                ) STRICT
                """)
            guard let own = try ownText(ofPage: id) else { return }
            let text = recognised.flatMap { $0.text.isEmpty ? nil : $0.text } ?? own
            try database.run("UPDATE page SET text = \(text.stored) WHERE id = \(id)")
            try database.run("DELETE FROM replaced_page WHERE id = \(id)")
            guard let recognised else { return }
            try database.run(
                "INSERT INTO replaced_page (id, languages, own_text) VALUES (\(id), \(recognised.languages), \(own.stored))"
            )
        }
    }

    /// As it was extracted.
    package func ownText(ofPage id: Int) throws -> PageText? {
        let aside = try hasReplacedPages ? database.text("SELECT own_text FROM replaced_page WHERE id = \(id)") : nil
        return try aside.map(PageText.init(stored:)) ?? text(ofPage: id)
    }

    /// Of the text as it was extracted.
    package func survey(of document: Int) throws -> TextSurvey {
        let span = PageID.span(of: document)
        var survey = TextSurvey(pageCount: try database.int("SELECT count(*) FROM page WHERE id \(span)") ?? 0)
        let pages: SQL =
            try hasReplacedPages
            ? "(SELECT id, coalesce(own_text, text) AS text FROM page LEFT JOIN replaced_page USING (id))" : "page"
        try database.forEach(
            "SELECT id, text FROM \(pages) WHERE id \(span) AND length(text) <= \(TextSurvey.longestStamp)"
        ) { survey.add(page: PageID.number(of: $0.int(0)), PageText(stored: $0.text(1))) }
        return survey
    }

    func forgetReplacedPages(of document: Int) throws {
        if try hasReplacedPages { try database.run("DELETE FROM replaced_page WHERE id \(PageID.span(of: document))") }
    }

    /// The table is made when it is first needed.
    private var hasReplacedPages: Bool {
        get throws { try file.has(table: "replaced_page") }
    }
}
