import Database
import Model
import Support

/// Where the reader is. Each of a book's files has its own place. Turning a page is no undo step, and never waits for
/// another process.
extension Library {
    /// The page at which each started book's main file was left, by the book's id.
    package func savedPages() throws -> [Int: Int] {
        let waiting = try waitingPlaces().map { ($0.book, $0.page) }
        let stored = try database.rows("SELECT item, part FROM place WHERE \(Self.isInMainFile) ORDER BY turn") {
            ($0.int(0), $0.int(1))
        }
        return Dictionary(stored + waiting) { _, latest in latest }
    }

    package func savedPage(of book: Int) throws -> Int? {
        try waitingPlaces().last { $0.book == book }?.page ?? savedPosition(of: book)?.page
    }

    /// In the book that was read last.
    package func lastPlace() throws -> Place? {
        try waitingPlaces().last
            ?? database.row("SELECT item, format, part, start, fraction FROM place ORDER BY turn DESC LIMIT 1") {
                let locator = Locator(
                    format: FileFormat($0.text(1)), part: $0.int(2), offset: $0.int(3), fraction: $0.optionalDouble(4))
                return Place(book: $0.int(0), at: locator)
            }
    }

    /// The page that was shown last: a visit if there has been one since, else the last saved place.
    package func currentPlace() throws -> Place? {
        if let waiting = try waitingPlaces(withVisits: true).last { return waiting }
        let visit = try state(Self.visitKey)?.split(separator: " ").compactMap { Int($0) } ?? []
        guard visit.count == 2, let book = try item(visit[0]) else { return try lastPlace() }
        return Place(book: book.id, page: visit[1], format: book.mainFormat)
    }

    /// Notes a look at a page of a main file, such as a search hit, without moving the book's saved place.
    package func visit(_ place: Place) throws { try changeWhenFree(.place(place, isVisit: true)) }

    package func save(_ place: Place) throws { try changeWhenFree(.place(place, isVisit: false)) }

    func savedPosition(of book: Int) throws -> (page: Int, turn: Int)? {
        try database.row(
            "SELECT part, turn FROM place WHERE item = \(book) AND \(Self.isInMainFile) ORDER BY turn DESC LIMIT 1"
        ) { ($0.int(0), $0.int(1)) }
    }

    func store(_ place: Place, isVisit: Bool) throws {
        try setState(Self.visitKey, to: isVisit ? "\(place.book) \(place.page)" : nil)
        guard !isVisit else { return }
        let locator = place.locator
        try database.run(
            """
            INSERT OR REPLACE INTO place (item, format, part, start, fraction, turn)
            SELECT id, \(locator.format.name), \(locator.part), \(locator.offset), \(locator.fraction),
                (SELECT coalesce(max(turn), 0) + 1 FROM place)
            FROM item WHERE id = \(place.book)
            """)
    }

    private func waitingPlaces(withVisits: Bool = false) throws -> [Place] {
        try postponedChanges().compactMap { change in
            guard case .place(let place, let isVisit) = change, withVisits || !isVisit else { return nil }
            return try database.int("SELECT 1 FROM item WHERE id = \(place.book)") == nil ? nil : place
        }
    }

    private static let visitKey: String = "visit"

    /// For the row `place`. A book that has no readable file now keeps the place that it had.
    private static let isInMainFile: SQL = """
        NOT EXISTS (SELECT 1 FROM file
            WHERE file.item = place.item AND role = 'main' AND hash IS NOT NULL AND file.format != place.format)
        """
}
