import Database
import Formats
import Markup
import Model
import Support
import TextTools

/// Reads calibre's tables. Its `meta` view needs calibre's own SQL functions.
struct CalibreLibrary {
    /// What calibre stores for a missing author, in its commonest interface languages.
    private static let unknownAuthors: Set<String> = [
        "Unknown", "Desconocido", "Unbekannt", "Inconnu(e)", "Inconnu", "Sconosciuto", "Desconhecido", "Onbekend",
        "Nieznany",
        "Okänd", "Неизвестный", "Неизв.", "未知", "不明", "알 수 없음",
    ]

    let database: Connection
    let folder: Path
    let tables: Set<String>

    func read() throws -> Parsed {
        var parsed = Parsed()
        var positions: [Int: Int] = [:]
        var folders: [Path] = []
        try database.forEach("SELECT id, title, path, has_cover, timestamp, pubdate, uuid FROM books ORDER BY id") {
            row in
            var item = Item(title: row.text(1), content: .book(Book()))
            folders.append(folder.appending(row.text(2)))
            if row.bool(3) { item.picture.path = folders.last?.appending("cover.jpg") }
            item.added = Timestamp(parsing: row.text(4))
            // The year 0101 means that there is no date, and does not parse.
            item.details["published"] = Timestamp(parsing: row.text(5))?.formatted("%Y-%m-%d", local: false)
            positions[row.int(0)] = parsed.drafts.count
            parsed.drafts.append(
                Draft(item, origin: Origin(source: "calibre", key: row.text(6).nonEmpty ?? "\(folder) \(row.int(0))")))
        }
        /// Rows of a book's id and more, from a table that an old library may lack.
        func each(_ table: String, _ sql: SQL, _ change: (inout Item, DatabaseRow, _ folder: Path) -> Void) throws {
            guard tables.contains(table) else { return }
            try database.forEach(sql) { row in
                if let position = positions[row.int(0)] {
                    change(&parsed.drafts[position].item, row, folders[position])
                }
            }
        }
        try each(
            "authors",
            "SELECT book, name FROM books_authors_link AS link JOIN authors ON authors.id = author ORDER BY link.id"
        ) { item, row, _ in
            if !Self.unknownAuthors.contains(row.text(1)) {
                item.creators.append(String(row.text(1).map { $0 == "|" ? "," : $0 }))
            }
        }
        try each("tags", "SELECT book, name FROM books_tags_link AS link JOIN tags ON tags.id = tag ORDER BY link.id") {
            item, row, _ in
            item.tags.append(row.text(1))
        }
        // The PDF comes last, and so is the one that stays.
        try each("data", "SELECT book, name, lower(format) FROM data ORDER BY format = 'PDF', format = 'EPUB'") {
            item, row, folder in
            item.book?.file = ItemFile(path: folder.appending("\(row.text(1)).\(row.text(2))").absolute)
        }
        try each("comments", "SELECT book, text FROM comments") { item, row, _ in
            item.details["comments"] = row.text(1).withoutHTML
        }
        for (table, key, sql) in Self.details {
            try each(table, sql) { item, row, _ in item.details[key] = row.text(1) }
        }
        return parsed
    }

    private static let details: [(table: String, key: String, sql: SQL)] = [
        ("identifiers", "isbn", "SELECT book, val FROM identifiers WHERE type = 'isbn'"),
        (
            "ratings", "rating",
            "SELECT book, printf('%g', ratings.rating / 2.0) FROM books_ratings_link AS link JOIN ratings ON ratings.id = link.rating WHERE ratings.rating > 0"
        ),
        ("series", "series", "SELECT book, name FROM books_series_link AS link JOIN series ON series.id = link.series"),
        (
            "series", "series_index",
            "SELECT book, printf('%g', series_index) FROM books_series_link JOIN books ON books.id = book"
        ),
        (
            "publishers", "publisher",
            "SELECT book, name FROM books_publishers_link JOIN publishers ON publishers.id = publisher"
        ),
        (
            "languages", "language",
            "SELECT book, languages.lang_code FROM books_languages_link AS link JOIN languages ON languages.id = link.lang_code"
        ),
    ]
}
