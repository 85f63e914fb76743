import Database
import Formats
import Markup
import Model
import Support
import TextTools

/// Reads calibre's tables. Its `meta` view needs calibre's own SQL functions.
struct CalibreLibrary {
    static let source: String = CalibreAnnotations.source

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
            item.details["published"] = Timestamp(parsing: row.text(5)).map(Self.day)
            positions[row.int(0)] = parsed.drafts.count
            parsed.drafts.append(
                Draft(item, origin: Origin(source: Self.source, key: row.text(6).nonEmpty ?? "\(folder) \(row.int(0))"))
            )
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
        let authors: [Int: String] = try names(in: "authors", "SELECT id, name FROM authors")
            .compactMapValues { CalibreAuthors.isUnknown($0) ? nil : String($0.map { $0 == "|" ? "," : $0 }) }
        try each("authors", "SELECT book, author FROM books_authors_link ORDER BY id") { item, row, _ in
            if let name = authors[row.int(1)] { item.creators.append(name) }
        }
        let tags: [Int: String] = try names(in: "tags", "SELECT id, name FROM tags")
        try each("tags", "SELECT book, tag FROM books_tags_link ORDER BY id") { item, row, _ in
            if let name = tags[row.int(1)] { item.tags.append(name) }
        }
        // The usual name of a format comes before its others, such as KEPUB, which are then only kept.
        try each(
            "data", "SELECT book, name, lower(format) FROM data ORDER BY format IN ('KEPUB', 'AZW', 'PRC'), format"
        ) {
            item, row, folder in
            var file = ItemFile(path: folder.appending("\(row.text(1)).\(row.text(2))").absolute)
            if item.file(ofFormat: file.format) != nil { file.format = FileFormat(row.text(2)) }
            item.put(file)
            item.chooseMainFile()
        }
        try each("comments", "SELECT book, text FROM comments") { item, row, _ in
            item.details["comments"] = row.text(1).withoutHTML
        }
        for (table, key, sql) in Self.details {
            try each(table, sql) { item, row, _ in item.details[key] = row.text(1) }
        }
        try each("languages", languages()) { item, row, _ in
            let key = item.details["language"] == nil ? "language" : "other_languages"
            item.details[key] = (item.details[key].map { $0 + ", " } ?? "") + row.text(1)
        }
        for column in tables.contains("custom_columns") ? try CalibreColumn.all(in: database) : [] {
            let heading: String = "calibre's column \(("#" + column.label).quoted)"
            guard !column.isComputed, tables.isSuperset(of: column.tables) else {
                let reason: String =
                    column.isComputed ? "calibre computes it and stores no values" : "its table is missing"
                parsed.notices.append("\(heading) is left out, since \(reason).")
                continue
            }
            if column.name != column.label { parsed.notices.append("\(heading) is the detail \(column.name).") }
            var otherName: String?
            try each("custom_columns", column.rows) { item, row, _ in
                if let name = column.add(row, to: &item), name != column.name { otherName = name }
            }
            if let otherName {
                parsed.notices.append("\(heading) is the detail \(otherName) where \(column.misfits).")
            }
        }
        if tables.contains("annotations") { try addAnnotations(to: &parsed, at: positions) }
        return parsed
    }

    /// By their ids, so that the books share one copy of each.
    private func names(in table: String, _ sql: SQL) throws -> [Int: String] {
        guard tables.contains(table) else { return [:] }
        return Dictionary(try database.rows(sql) { ($0.int(0), $0.text(1)) }) { first, _ in first }
    }

    /// - Parameter positions: Of the drafts, by calibre's ids.
    private func addAnnotations(to parsed: inout Parsed, at positions: [Int: Int]) throws {
        var books: [Int: CalibreAnnotations] = [:]
        try database.forEach("SELECT book, format, annot_data FROM annotations ORDER BY rowid") { row in
            guard let position = positions[row.int(0)] else { return }
            let json: JSON = (try? JSON(parsing: row.text(2))) ?? .null
            books[position, default: CalibreAnnotations()].add(.object(json.members ?? []), format: row.text(1))
        }
        let file: Path = folder.appending("metadata.db")
        for (position, annotations) in books.sorted(by: { $0.key < $1.key }) {
            let name: String = "\(file), \(parsed.drafts[position].item.title.quoted)"
            let found: Parsed = try annotations.notes(from: Source(name: name, location: .file(file)))
            parsed.drafts[position].notes = found.notes
            parsed.problems += found.problems
            parsed.notices += found.notices
        }
    }

    /// calibre stores the day that the user chose as a moment in UTC, and shows it in their time zone. Midnight in
    /// UTC is a bare date from a book's own metadata, which no time zone should move.
    static func day(of moment: Timestamp) -> String {
        moment.formatted("%Y-%m-%d", local: !moment.seconds.isMultiple(of: 86400))
    }

    private func languages() throws -> SQL {
        let columns = try database.rows("SELECT name FROM pragma_table_info('books_languages_link')") { $0.text(0) }
        let order: SQL = columns.contains("item_order") ? "item_order, link.rowid" : "link.rowid"
        return """
            SELECT book, languages.lang_code FROM books_languages_link AS link
            JOIN languages ON languages.id = link.lang_code ORDER BY \(order)
            """
    }

    private static let details: [(table: String, key: String, sql: SQL)] = [
        ("identifiers", "isbn", "SELECT book, val FROM identifiers WHERE type = 'isbn'"),
        ("identifiers", "doi", "SELECT book, val FROM identifiers WHERE type = 'doi'"),
        (
            "identifiers", "identifiers",
            """
            SELECT book, group_concat(type || ':' || val, ', ')
            FROM (SELECT * FROM identifiers WHERE type NOT IN ('isbn', 'doi') ORDER BY book, type) GROUP BY book
            """
        ),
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
    ]
}
