import Database
import Model
import Support

/// The items that a query matches.
///
/// SQL selects the ids for each term, and they are combined here. A listing reads them once for each section, and SQLite
/// would build a tree of them every time, which takes most of a tenth of a second for 100,000.
struct Matches {
    /// Up to this many are looked up one by one. For more it is quicker to walk an index and pass over the rest.
    static let mostToLookUp: Int = 4000

    let kinds: [Kind]
    /// Nil for every item.
    fileprivate var included: Set<Int>?
    fileprivate var excluded: Set<Int> = []

    /// Nil if they may be many.
    var few: [Int]? { included.flatMap { $0.count <= Self.mostToLookUp ? $0.sorted() : nil } }

    /// Whether every item of its kinds matches.
    var isEverything: Bool { included == nil && excluded.isEmpty }

    /// Whatever its kind.
    func admits(_ id: Int) -> Bool { included?.contains(id) != false && (excluded.isEmpty || !excluded.contains(id)) }

    /// What follows FROM, up to the end of a WHERE clause. Its rows must still be admitted.
    var rows: SQL {
        let source: SQL =
            few.map { "(SELECT value AS wanted FROM \(each: $0)) CROSS JOIN item ON id = wanted" } ?? "item"
        return "\(source) WHERE \(Library.condition(kinds: kinds))"
    }

    /// In order, where no row need be read to know them.
    var idsOfEveryKind: [Int]? { kinds.count == Kind.allCases.count ? included?.subtracting(excluded).sorted() : nil }

    mutating func exclude(_ ids: [Int]) { excluded.formUnion(ids) }

    fileprivate mutating func keep(_ ids: Set<Int>) { included = included?.intersection(ids) ?? ids }
}

extension Library {
    /// By the first reading of the query that finds anything of these kinds.
    func matches(of query: Query, kinds: [Kind], onlyFavourites: Bool = false) throws -> Matches {
        try matches(ofFirst: readings(of: query), kinds: kinds, onlyFavourites: onlyFavourites)
    }

    func matches(ofFirst readings: [Query], kinds: [Kind], onlyFavourites: Bool = false) throws -> Matches {
        var found = Matches(kinds: kinds, included: [])
        for (position, reading) in readings.enumerated() {
            found =
                try reading.matchesAnyTerm ? matchesOfAny(reading, kinds: kinds) : matchesOfAll(reading, kinds: kinds)
            if onlyFavourites { found.keep(try ids(selectedBy: Query.Test.favourite.selections)) }
            if try position == readings.count - 1 || !someIDs(in: found, limit: 1).isEmpty { break }
        }
        return found
    }

    /// - Parameter order: What follows ORDER BY.
    func ids(in matches: Matches, where condition: SQL = "1", by order: SQL) throws -> [Int] {
        var ids: [Int] = []
        try database.forEach("SELECT id FROM \(matches.rows) AND \(condition) ORDER BY \(order)") { row in
            if case let id = row.int(0), matches.admits(id) { ids.append(id) }
        }
        return ids
    }

    private func matchesOfAll(_ reading: Query, kinds: [Kind]) throws -> Matches {
        let terms: [Query.Term] = reading.terms.uniqued()
        let kinds: [Kind] = kinds.filter { kind in
            terms.allSatisfy { if case .kind(let named) = $0.test { (named == kind) != $0.isNegated } else { true } }
        }
        var matches = Matches(kinds: kinds)
        // Looking for files costs most, so it is left until the other terms have had their say.
        for term in terms.filter({ $0.test != .missing }) + terms.filter({ $0.test == .missing }) {
            if case .kind = term.test { continue }
            if term.test == .malformed || matches.included?.isEmpty == true {
                return Matches(kinds: kinds, included: [])
            }
            var selections: [SQL] = term.test.selections
            if term.test == .missing, matches.few != nil {
                selections = ["SELECT id FROM \(matches.rows) AND \(term.test.condition)"]
            }
            let ids = try ids(selectedBy: selections)
            if !term.isNegated {
                matches.keep(ids)
            } else {
                matches.excluded = matches.excluded.isEmpty ? ids : matches.excluded.union(ids)
            }
        }
        return matches
    }

    private func matchesOfAny(_ reading: Query, kinds: [Kind]) throws -> Matches {
        guard !reading.isEmpty else { return Matches(kinds: kinds) }
        let terms: [Query.Term] = reading.terms.uniqued().filter { $0.test != .malformed }
        let wanted = try ids(selectedBy: terms.filter { !$0.isNegated }.flatMap(\.test.selections))
        // An item fails only if every negated term leaves it out, and no other wants it.
        var failing: Set<Int>?
        for term in terms where term.isNegated {
            let ids = try ids(selectedBy: term.test.selections)
            failing = failing?.intersection(ids) ?? ids
        }
        guard let failing else { return Matches(kinds: kinds, included: wanted) }
        return Matches(kinds: kinds, included: nil, excluded: failing.subtracting(wanted))
    }

    private func ids(selectedBy selections: [SQL]) throws -> Set<Int> {
        try Cancellation.check()
        return Set(try selections.flatMap(database.ints))
    }

    /// The same matches, by their ids if they turn out to be few.
    func narrowed(_ matches: Matches) throws -> Matches {
        let ids = try someIDs(in: matches, limit: Matches.mostToLookUp + 1)
        return ids.count > Matches.mostToLookUp ? matches : Matches(kinds: matches.kinds, included: Set(ids))
    }

    private func someIDs(in matches: Matches, limit: Int) throws -> [Int] {
        struct Enough: Error {}
        var ids: [Int] = []
        do {
            try database.forEach("SELECT id FROM \(matches.rows)") { row in
                if case let id = row.int(0), matches.admits(id) { ids.append(id) }
                if ids.count == limit { throw Enough() }
            }
        } catch is Enough {}
        return ids
    }
}
