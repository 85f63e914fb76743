import Database
import Model

/// Puts the sections of one listing in the order of their titles.
///
/// The first few are looked up, so that they show at once. After that one walk of the index serves all the rest.
final class TitleOrder {
    /// What a statement costs, in items looked up.
    private static let statementCost: Int = 10

    private let library: Library
    private let matches: Matches
    private var lookUpsLeft: Int
    private var all: [Int]?
    private var positions: IDMap?

    init(of matches: Matches, in library: Library) throws {
        self.library = library
        self.matches = matches
        // A few matches are all looked up at once.
        lookUpsLeft = matches.few == nil ? max(Matches.mostToLookUp, try library.highestID / 100) : 0
    }

    /// Every item that matches.
    func everything() throws -> [Int] {
        let ids: [Int] = try all ?? library.database.inOnePass { try library.ids(in: matches, by: "sort_key, id") }
        all = ids
        return ids
    }

    /// Those of `ids` that match.
    func sorted(_ ids: [Int]) throws -> [Int] {
        let admitted: [Int] = matches.isEverything ? ids : ids.filter(matches.admits)
        guard !admitted.isEmpty else { return [] }
        lookUpsLeft -= admitted.count + Self.statementCost
        guard lookUpsLeft < 0 else {
            return try library.database.ints(
                """
                SELECT item.id FROM \(each: admitted) AS wanted CROSS JOIN item ON item.id = wanted.value
                WHERE \(Library.condition(kinds: matches.kinds)) ORDER BY sort_key, item.id
                """)
        }
        let all: [Int] = try everything()
        let positions: IDMap = self.positions ?? IDMap(positionsIn: all)
        self.positions = positions
        return admitted.compactMap { positions[$0] }.sorted().map { all[$0] }
    }
}
