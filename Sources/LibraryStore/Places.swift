import Model
import Support

/// Where the reader is. Turning a page is no undo step.
extension Library {
    /// The page at which each started book was left, by the book's id.
    package func savedPages() throws -> [Int: Int] {
        Dictionary(try database.rows("SELECT item, page FROM place") { ($0.int(0), $0.int(1)) }) { first, _ in first }
    }

    package func savedPage(of book: Int) throws -> Int? {
        try database.int("SELECT page FROM place WHERE item = \(book)")
    }

    /// In the book that was read last.
    package func lastPlace() throws -> Place? {
        try database.row("SELECT item, page FROM place ORDER BY turn DESC LIMIT 1") {
            Place(book: $0.int(0), page: $0.int(1))
        }
    }

    /// The page that was shown last: a visit if there has been one since, else the last saved place.
    package func currentPlace() throws -> Place? {
        let visit = try state(Self.visitKey)?.split(separator: " ").compactMap { Int($0) } ?? []
        guard visit.count == 2, try item(visit[0]) != nil else { return try lastPlace() }
        return Place(book: visit[0], page: visit[1])
    }

    /// Notes a look at a page, such as a search hit, without moving the book's saved place.
    package func visit(_ place: Place) throws { try setState(Self.visitKey, to: "\(place.book) \(place.page)") }

    package func save(_ place: Place) throws {
        try database.transaction {
            try setState(Self.visitKey, to: nil)
            try database.run(
                """
                INSERT OR REPLACE INTO place
                SELECT id, \(place.page), (SELECT coalesce(max(turn), 0) + 1 FROM place) FROM item WHERE id = \(place.book)
                """)
        }
    }

    private static let visitKey: String = "visit"
}
