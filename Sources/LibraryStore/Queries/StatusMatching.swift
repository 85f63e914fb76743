import Database
import Model

/// `ReadingStatus.signs` as SQL.
extension ReadingStatus {
    /// Statements that together select the id of every such book.
    var selections: [SQL] {
        guard self != .unread else {
            let begun: [SQL] = Self.allCases.filter { $0 != .unread }.flatMap(\.selections)
            return ["SELECT item FROM book WHERE \(SQL.all(begun.map { "item NOT IN (\($0))" }))"]
        }
        return Self.signs.indices.filter { Self.signs[$0].status == self }.map { position in
            let overruling: [SQL] = Self.signs[..<position].filter { $0.status != self }.map(\.sign.selection)
            return """
                SELECT item FROM (\(Self.signs[position].sign.selection)) AS shown
                WHERE EXISTS (SELECT 1 FROM book WHERE book.item = shown.item)
                    AND \(SQL.all(overruling.map { "item NOT IN (\($0))" }))
                """
        }
    }
}

extension ReadingStatus.Sign {
    /// Of the items that show it, whatever their kind.
    var selection: SQL {
        switch self {
        case .stated(let names): "SELECT item FROM field WHERE name = 'status' AND key IN (\(Self.list(names)))"
        case .affirmed(let name):
            """
            SELECT item FROM field WHERE name = \(name) AND (key NOT NULL OR value GLOB '*[1-9]*'
                OR lower(value) IN (\(Self.list(ReadingStatus.wordsForYes))))
            """
        case .started: "SELECT item FROM place"
        }
    }

    private static func list(_ texts: [String]) -> SQL { texts.reduce("NULL") { "\($0), \($1)" } }
}

/// The books that are not unread.
struct BegunBooks {
    fileprivate var byStatus: [ReadingStatus: IDSet] = [:]

    var all: IDSet { byStatus.values.reduce(IDSet()) { $0.union($1) } }

    subscript(status: ReadingStatus) -> IDSet { byStatus[status] ?? IDSet() }
}

extension Library {
    /// It reads each sign once, which is several times as quick as `ReadingStatus.selections`.
    func begunBooks() throws -> BegunBooks {
        var begun = BegunBooks()
        var settled = IDSet()
        for (sign, status) in ReadingStatus.signs {
            let showing = IDSet(try database.ints(sign.selection))
            if status != .unread { begun.byStatus[status] = begun[status].union(showing.subtracting(settled)) }
            settled = settled.union(showing)
        }
        let among: SQL =
            settled.count > Matches.mostToLookUp ? "" : "WHERE item IN (SELECT value FROM \(each: settled.sorted()))"
        let books = IDSet(try database.ints("SELECT item FROM book \(among)"))
        begun.byStatus = begun.byStatus.mapValues { $0.intersection(books) }
        return begun
    }

    /// A finished book may have been left at any page.
    package func savedPagesOfUnfinished() throws -> [Int: Int] {
        var pages: [Int: Int] = try savedPages()
        let described: [Int] = try database.ints(
            """
            SELECT DISTINCT place.item FROM place CROSS JOIN field ON field.item = place.item
            WHERE field.name IN ('status', 'finished', 'date_read')
            """)
        try forEachItem(described) { if $0.status == .finished { pages[$0.id] = nil } }
        return pages
    }

    package func ids(with status: ReadingStatus) throws -> [Int] { try books(with: status).sorted() }

    func books(with status: ReadingStatus) throws -> IDSet {
        let begun: BegunBooks = try begunBooks()
        return status == .unread
            ? IDSet(try database.ints("SELECT item FROM book")).subtracting(begun.all) : begun[status]
    }
}
