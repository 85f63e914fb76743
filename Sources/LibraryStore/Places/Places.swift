import Database
import Model
import Support

/// Where the reader is. Each of a book's files has its own place. Turning a page is no undo step, and never waits for
/// another process.
extension Library {
    /// The page at which each started book's main file was left, by the book's id.
    package func savedPages() throws -> [Int: Int] {
        let waiting = try waitingPlaces().filter(isInMainFile).map { ($0.book, $0.page) }
        let stored = try database.rows(
            """
            SELECT item, \(Self.pageOfPlace) FROM place LEFT JOIN file USING (item, format)
            WHERE \(Self.isInMainFile) ORDER BY turn
            """
        ) { ($0.int(0), $0.int(1)) }
        return Dictionary(stored + waiting) { _, latest in latest }
    }

    package func savedPage(of book: Int) throws -> Int? {
        try waitingPlaces().last { try $0.book == book && isInMainFile($0) }?.page ?? savedPosition(of: book)?.page
    }

    /// Where one of a book's files was left.
    package func savedPlace(of book: Int, in format: FileFormat) throws -> Place? {
        try waitingPlaces().last { $0.book == book && $0.locator.format == format }
            ?? storedPlace("WHERE item = \(book) AND format = \(format.name)")
    }

    /// The same, with when it was left, if that is known.
    package func timedPlace(of file: BookFormat) throws -> (place: Place, time: Timestamp?)? {
        let waiting = try waitingTimedPlaces().last {
            $0.place.book == file.book && $0.place.locator.format == file.format
        }
        if let waiting { return waiting }
        let choice: SQL = "WHERE item = \(file.book) AND format = \(file.format.name)"
        return try snapshot {
            try storedPlace(choice).map {
                ($0, try database.int("SELECT time FROM place \(choice)").map(Timestamp.init(seconds:)))
            }
        }
    }

    /// In the book that was read last.
    package func lastPlace() throws -> Place? {
        try waitingPlaces().last ?? storedPlace("ORDER BY turn DESC LIMIT 1")
    }

    /// The page that was shown last: a visit if there has been one since, else the last saved place.
    package func currentPlace() throws -> Place? {
        if let waiting = try waitingPlaces(withVisits: true).last { return waiting }
        // The book and the page, and then what an older Shelf left out: the offset, the fraction and the format.
        let visit = try state(Self.visitKey)?.split(separator: " ").map(String.init) ?? []
        guard visit.count >= 2, let page = Int(visit[1]), let book = try Int(visit[0]).flatMap({ try item($0) }) else {
            return try lastPlace()
        }
        let locator = Locator(
            format: visit[safe: 4].map { FileFormat($0) } ?? book.mainFormat, part: page,
            offset: visit[safe: 2].flatMap { Int($0) } ?? 0, fraction: visit[safe: 3].flatMap { Double($0) })
        return Place(book: book.id, at: locator)
    }

    /// Whether the page that was shown last was a peek, so that turning from it is one too.
    package func isPeeking() throws -> Bool { try latestState(Self.peekKey) == "1" }

    package func setPeeking(_ isPeek: Bool) throws {
        if try isPeeking() != isPeek { try changeWhenFree(.state(key: Self.peekKey, value: isPeek ? "1" : "0")) }
    }

    /// Notes a look at a page, such as a search hit, without moving the book's saved place.
    package func visit(_ place: Place) throws { try changeWhenFree(.place(place, isVisit: true, time: .now)) }

    package func save(_ place: Place) throws { try changeWhenFree(.place(place, isVisit: false, time: .now)) }

    func savedPosition(of book: Int) throws -> (page: Int, turn: Int)? {
        try database.row(
            """
            SELECT \(Self.pageOfPlace), turn FROM place LEFT JOIN file USING (item, format)
            WHERE item = \(book) AND \(Self.isInMainFile) ORDER BY turn DESC LIMIT 1
            """
        ) { ($0.int(0), $0.int(1)) }
    }

    func store(_ place: Place, isVisit: Bool, at time: Timestamp) throws {
        let locator = place.locator
        let fraction = locator.fraction.map { String($0) } ?? "-"
        let visit = "\(place.book) \(place.page) \(locator.offset) \(fraction) \(locator.format.name)"
        try setState(Self.visitKey, to: isVisit ? visit : nil)
        guard !isVisit else { return }
        try database.run(
            """
            INSERT OR REPLACE INTO place (item, format, part, start, fraction, turn, time)
            SELECT id, \(locator.format.name), \(locator.part), \(locator.offset), \(locator.fraction),
                (SELECT coalesce(max(turn), 0) + 1 FROM place), \(time.seconds)
            FROM item WHERE id = \(place.book)
            """)
    }

    /// It takes its turn among the books by when it was read.
    func store(_ place: Place, readElsewhereAt time: Timestamp) throws {
        let later: Int? = try database.int(
            """
            SELECT min(turn) FROM place
            WHERE time > \(time.seconds) AND (item, format) != (\(place.book), \(place.locator.format.name))
            """)
        try store(place, isVisit: false, at: time)
        guard let later else { return }
        try database.run(
            "UPDATE place SET turn = \(later - 1) WHERE item = \(place.book) AND format = \(place.locator.format.name)")
    }

    /// Those that have a place, the last read first.
    func startedFiles() throws -> [BookFormat] {
        try waitingPlaces().reversed().map { BookFormat(book: $0.book, format: $0.locator.format) }
            + database.rows("SELECT item, format FROM place ORDER BY turn DESC") {
                BookFormat(book: $0.int(0), format: FileFormat($0.text(1)))
            }
    }

    private func storedPlace(_ choice: SQL) throws -> Place? {
        try database.row("SELECT item, format, part, start, fraction FROM place \(choice)") {
            Place(book: $0.int(0), at: $0.locator(1))
        }
    }

    private func isInMainFile(_ place: Place) throws -> Bool {
        try database.int(
            """
            SELECT 1 FROM (SELECT \(place.book) AS item, \(place.locator.format.name) AS format) AS place
            WHERE \(Self.isInMainFile)
            """) != nil
    }

    private func waitingPlaces(withVisits: Bool = false) throws -> [Place] {
        try waitingTimedPlaces(withVisits: withVisits).map(\.place)
    }

    private func waitingTimedPlaces(withVisits: Bool = false) throws -> [(place: Place, time: Timestamp?)] {
        try postponedChanges().compactMap { change -> (place: Place, time: Timestamp?)? in
            switch change {
            case .place(let place, let isVisit, let time) where withVisits || !isVisit: (place, time)
            case .synced(let kept, let place?): (place, kept.record.time)
            default: nil
            }
        }.filter { try database.int("SELECT 1 FROM item WHERE id = \($0.place.book)") != nil }
    }

    private static let visitKey: String = "visit"
    private static let peekKey: String = "peek"

    /// For the rows `place` and `file`. The fraction counts, as for the reader, since the file may have changed.
    static let pageOfPlace: SQL = """
        coalesce(min(page_count, CAST(place.fraction * page_count + 1e-6 AS INTEGER) + 1), place.part)
        """

    /// For the row `place`. A book that has no readable file now keeps the place that it had.
    private static let isInMainFile: SQL = """
        NOT EXISTS (SELECT 1 FROM file
            WHERE file.item = place.item AND role = 'main' AND hash IS NOT NULL AND file.format != place.format)
        """
}

extension DatabaseRow {
    /// From the columns `format`, `part`, `start` and `fraction` of a place, which begin at this one.
    func locator(_ column: Int32) -> Locator {
        Locator(
            format: FileFormat(text(column)), part: int(column + 1), offset: int(column + 2),
            fraction: optionalDouble(column + 3))
    }
}
