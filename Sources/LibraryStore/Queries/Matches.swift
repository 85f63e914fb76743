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
    fileprivate var included: IDSet?
    fileprivate var excluded: IDSet = IDSet()
    fileprivate var mostOfFew: Int = Self.mostToLookUp

    /// Nil if they may be many.
    var few: [Int]? { included.flatMap { $0.count <= mostOfFew ? $0.sorted() : nil } }

    /// Whether every item of its kinds matches.
    var isEverything: Bool { included == nil && excluded.isEmpty }

    /// Whatever its kind.
    func admits(_ id: Int) -> Bool { included?.contains(id) != false && !excluded.contains(id) }

    /// What follows FROM, up to the end of a WHERE clause. Its rows must still be admitted.
    var rows: SQL {
        let source: SQL =
            few.map { "(SELECT value AS wanted FROM \(each: $0)) CROSS JOIN item ON id = wanted" } ?? "item"
        return "\(source) WHERE \(Library.condition(kinds: kinds))"
    }

    /// In order, where no row need be read to know them.
    var idsOfEveryKind: [Int]? { kinds.count == Kind.allCases.count ? included?.subtracting(excluded).sorted() : nil }

    mutating func exclude(_ ids: [Int]) { excluded = excluded.union(IDSet(ids)) }

    fileprivate mutating func keep(_ ids: IDSet) { included = included?.intersection(ids) ?? ids }
}

extension Library {
    /// By the first reading of the query that finds anything of these kinds.
    func matches(of query: Query, kinds: [Kind], onlyFavourites: Bool = false) throws -> Matches {
        try matches(ofFirst: readings(of: query), kinds: kinds, onlyFavourites: onlyFavourites)
    }

    func matches(ofFirst readings: [Query], kinds: [Kind], onlyFavourites: Bool = false) throws -> Matches {
        var found = Matches(kinds: kinds, included: IDSet())
        for (position, reading) in readings.enumerated() {
            found =
                try reading.matchesAnyTerm ? matchesOfAny(reading, kinds: kinds) : matchesOfAll(reading, kinds: kinds)
            if onlyFavourites { found.keep(try ids(selectedBy: Query.Test.favourite.selections)) }
            if try position == readings.count - 1 || !someIDs(in: found, limit: 1).isEmpty { break }
        }
        return found
    }

    func findsAnything(_ reading: Query, kinds: [Kind], onlyFavourites: Bool = false) throws -> Bool {
        try !someIDs(in: matches(ofFirst: [reading], kinds: kinds, onlyFavourites: onlyFavourites), limit: 1).isEmpty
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
        // Most books are unread, so it is quicker to leave out those that are not.
        func wantsUnread(_ term: Query.Term) -> Bool { term.test == .status(.unread) && !term.isNegated }
        let kinds: [Kind] = kinds.filter { $0 == .book || !terms.contains(where: wantsUnread) }.filter { kind in
            terms.allSatisfy { if case .kind(let named) = $0.test { (named == kind) != $0.isNegated } else { true } }
        }
        var matches = Matches(kinds: kinds)
        // Looking for files costs most, so it is left until the other terms have had their say.
        func turn(_ term: Query.Term) -> Int { term.test.choices.contains(.missing) ? 2 : term.isNegated ? 1 : 0 }
        for term in terms.sorted(by: { turn($0) < turn($1) }) {
            if case .kind = term.test { continue }
            if term.test == .malformed || matches.included?.isEmpty == true {
                return Matches(kinds: kinds, included: IDSet())
            }
            let ids: IDSet =
                if wantsUnread(term) {
                    try begunBooks().all
                } else if term.test == .missing, matches.few != nil {
                    try self.ids(selectedBy: ["SELECT id FROM \(matches.rows) AND \(term.test.condition)"])
                } else {
                    try self.ids(passing: term.test)
                }
            if term.isNegated || wantsUnread(term) {
                matches.excluded = matches.excluded.union(ids)
            } else {
                matches.keep(ids)
            }
        }
        return matches
    }

    private func matchesOfAny(_ reading: Query, kinds: [Kind]) throws -> Matches {
        guard !reading.isEmpty else { return Matches(kinds: kinds) }
        let terms: [Query.Term] = reading.terms.uniqued().filter { $0.test != .malformed }
        let wanted = try ids(passing: .any(of: terms.filter { !$0.isNegated }.map(\.test)))
        // An item fails only if every negated term leaves it out, and no other wants it.
        var failing: IDSet?
        for term in terms where term.isNegated {
            let ids = try ids(passing: term.test)
            failing = failing?.intersection(ids) ?? ids
        }
        guard let failing else { return Matches(kinds: kinds, included: wanted) }
        return Matches(kinds: kinds, included: nil, excluded: failing.subtracting(wanted))
    }

    private func ids(passing test: Query.Test) throws -> IDSet {
        var found = IDSet()
        var selections: [SQL] = []
        for choice in test.choices.uniqued() {
            switch choice {
            case .missing: found = found.union(try itemsWithMissingFiles())
            case .status(let status): found = found.union(try books(with: status))
            default: selections += choice.selections
            }
        }
        return found.union(try ids(selectedBy: selections))
    }

    func ids(selectedBy selections: [SQL]) throws -> IDSet {
        try Cancellation.check()
        var ids = IDSet()
        for selection in selections { try database.forEach(selection) { ids.insert($0.int(0)) } }
        return ids
    }

    /// The same matches, by their ids if they turn out to be few.
    func narrowed(_ matches: Matches) throws -> Matches {
        var matches: Matches = matches
        // The larger the library, the more lookups a walk of its indexes is worth.
        matches.mostOfFew = max(Matches.mostToLookUp, try highestID / 50)
        guard matches.few == nil else { return matches }
        let ids = try someIDs(in: matches, limit: Matches.mostToLookUp + 1)
        return ids.count > Matches.mostToLookUp ? matches : Matches(kinds: matches.kinds, included: IDSet(ids))
    }

    /// It reads no further than it must.
    /// - Parameter ordering: A whole ORDER BY clause, or nothing.
    func firstIDs(_ count: Int, in matches: Matches, ordering: SQL = "") throws -> [Int] {
        struct Enough: Error {}
        var ids: [Int] = []
        do {
            try database.forEach("SELECT id FROM \(matches.rows) \(ordering)") { row in
                if case let id = row.int(0), matches.admits(id) { ids.append(id) }
                if ids.count >= count { throw Enough() }
            }
        } catch is Enough {}
        return ids
    }

    private func someIDs(in matches: Matches, limit: Int) throws -> [Int] {
        try database.inOnePass { try firstIDs(limit, in: matches) }
    }
}
