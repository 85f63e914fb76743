import Database
import Model

/// Text that was recognised in scans. It takes hours to make, so it is kept here, where backups reach it.
/// It belongs to a file's content and not to an item: no step records it, and it outlasts its book.
extension Library {
    /// Takes the place of what was recognised on that page before.
    package func keep(_ page: RecognisedPage, ofFile hash: String) throws {
        try backUpForToday()
        try write {
            try database.run("DELETE FROM recognised_page WHERE hash = \(hash) AND page = \(page.number)")
            try database.run(
                """
                INSERT INTO recognised_page (hash, page, languages, text)
                VALUES (\(hash), \(page.number), \(page.languages), \(page.text.stored))
                """)
        }
    }

    package func recognisedPage(_ number: Int, ofFile hash: String) throws -> RecognisedPage? {
        try database.row("SELECT languages, text FROM recognised_page WHERE hash = \(hash) AND page = \(number)") {
            RecognisedPage(number: number, languages: $0.text(0), text: PageText(stored: $0.text(1)))
        }
    }

    /// It changes whenever `ocr` has read a page of the file.
    package func recognitionStamp(ofFile hash: String) throws -> String {
        try database.text(
            "SELECT count(*) || '.' || total(length(text)) FROM recognised_page WHERE hash = \(hash)") ?? ""
    }

    /// What each page was recognised in, by the file's hash and the page's number.
    package func recognisedLanguages() throws -> [String: [Int: String]] {
        var languages: [String: [Int: String]] = [:]
        try database.forEach("SELECT hash, page, languages FROM recognised_page") {
            languages[$0.text(0), default: [:]][$0.int(1)] = $0.text(2)
        }
        return languages
    }

    /// The books that `has:scan` means, oldest first.
    package func scans() throws -> [(id: Int, hash: String)] {
        try database.rows(
            "SELECT item.id, hash FROM item JOIN file ON file.item = item.id WHERE role = 'main' AND \(Query.isScan) ORDER BY 1"
        ) { ($0.int(0), $0.text(1)) }
    }

    /// The hashes of the files that are known to be scans or not to be.
    package func surveyedFiles() throws -> Set<String> {
        Set(try database.rows("SELECT hash FROM survey") { $0.text(0) })
    }

    /// Does nothing while the library is busy or cannot be changed, since a survey can be made again.
    /// - Parameter surveys: By hash, the pages that make a file a scan.
    package func keep(surveys: [String: [Int]]) throws {
        guard !surveys.isEmpty, canBeChanged else { return }
        _ = try writeIfFree {
            for (hash, pages) in surveys {
                let list = "[\(pages.map { String($0) }.joined(separator: ","))]"
                try database.run("INSERT OR REPLACE INTO survey (hash, bare_pages) VALUES (\(hash), \(list))")
            }
        }
    }
}

extension Query {
    /// Whether the row `item` is a scan with pages that have yet to be recognised.
    static let isScan: SQL = """
        item.id IN (
            SELECT file.item FROM survey CROSS JOIN file ON file.hash = survey.hash
            WHERE file.role = 'main' AND EXISTS (
                SELECT 1 FROM json_each(survey.bare_pages) AS bare
                WHERE NOT EXISTS (SELECT 1 FROM recognised_page WHERE hash = survey.hash AND page = bare.value)))
        """
}
