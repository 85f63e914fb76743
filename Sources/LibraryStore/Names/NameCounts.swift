import Database
import Model
import Support
import TextTools

/// The names that the library has, other than labels.
extension Library {
    /// Each series of the matching items once, A to Z. An item counts in every series that it belongs to.
    package func series(matching query: Query = Query()) throws -> [LabelCount] {
        try snapshot {
            let matches: Matches? = query.isEmpty ? nil : try matches(of: query, kinds: Kind.allCases)
            let wanted: IDSet? = try matches.map { IDSet(try ids(in: $0, by: "id")) }
            return try counts(ofDetail: "series") { wanted?.contains($0) != false }
        }
    }

    /// A to Z.
    package func names(of subject: Renaming.Subject) throws -> [String] {
        if let role = subject.role { return try labels(role).map(\.name) }
        return try subject == .list ? listNames() : counts(ofDetail: subject.rawValue) { _ in true }.map(\.name)
    }

    /// For a name that the library does not have.
    func unknown(_ name: String, as subject: Renaming.Subject, to action: String) throws -> Failure {
        let known: [String] = try names(of: subject)
        let typed: String = name.singleLine.folded
        let keys: [String] = known.map(\.folded)
        let nearest: String? =
            Spelling.nearest(to: typed, among: keys) ?? keys.first { typed.count > 2 && $0.contains(typed) }
        let guess: String? = nearest.flatMap(keys.firstIndex).map { "Did you mean \(known[$0].quoted)? " }
        let successor: String? = try Renamings(renamings()).successor(of: name, as: subject)
        let lead: String? = successor.flatMap { known.contains($0) ? "You renamed it \($0.quoted). " : nil } ?? guess
        let listing: String =
            switch subject {
            case .album: "`songs --by artist` shows the albums."
            case .series: "`series` lists them."
            case .list where known.isEmpty: "`list add NAME ITEMS` makes one, and `books` shows your books."
            default: "`\(subject.rawValue)s` shows them all."
            }
        return Failure(
            .notFound, action, because: "there is no \(subject.rawValue) of that name", remedy: (lead ?? "") + listing)
    }

    /// Spellings that differ in case or accents count as one, under the commonest.
    private func counts(ofDetail detail: String, admits: (Int) -> Bool) throws -> [LabelCount] {
        var items: [String: [Int]] = [:]
        // The index would jump about in the table, which is slow once that outgrows the cache.
        try database.inOnePass {
            try database.forEach("SELECT item, value FROM field WHERE +name = \(detail)") { row in
                if admits(row.int(0)) { items[row.text(1), default: []].append(row.int(0)) }
            }
        }
        if detail == "series" {
            try database.forEach("SELECT item, value FROM field WHERE name = 'other_series'") { row in
                guard admits(row.int(0)) else { return }
                for entry in OtherSeries.entries(in: row.text(1)) { items[entry.name, default: []].append(row.int(0)) }
            }
        }
        let counts: [LabelCount] = Dictionary(grouping: items, by: \.key.folded).values.compactMap { spellings in
            spellings.max { ($0.value.count, $1.key) < ($1.value.count, $0.key) }.map {
                LabelCount(name: $0.key.singleLine, count: Set(spellings.flatMap(\.value)).count)
            }
        }
        return counts.sorted(byKey: SortKey.of(title:))
    }
}

extension [LabelCount] {
    /// - Parameter key: Is asked once for each name.
    package func sorted(byKey key: (String) -> [UInt8]) -> [LabelCount] {
        let keys: [[UInt8]] = map { key($0.name) }
        return indices.sorted {
            keys[$0] == keys[$1] ? self[$0].name < self[$1].name : keys[$0].lexicographicallyPrecedes(keys[$1])
        }.map { self[$0] }
    }
}
