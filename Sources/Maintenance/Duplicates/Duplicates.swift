import LibraryStore
import Model
import Support
import TextTools

/// Items that seem to be one.
package struct DuplicateGroup: Sendable {
    /// The surest first.
    package enum Reason: String, CaseIterable, Sendable {
        case isbn, doi, title, lyrics, address
    }

    /// Each joins two of the items at least. The surest first.
    package let reasons: [Reason]
    /// The best one to keep first. Songs have their lyrics.
    package let items: [Item]
}

/// Finds duplicates. Only items that share a key are compared, so the work grows in line with the library.
package struct Duplicates {
    private let library: Library

    package init(in library: Library) { self.library = library }

    /// The groups in which any item matches the query, by kind and then from A to Z.
    package func groups(matching query: Query) throws -> [DuplicateGroup] {
        try library.snapshot {
            let wanted: Set<Int>? = query.isEmpty ? nil : Set(try library.ids(matching: query))
            return try Kind.allCases.flatMap { kind -> [DuplicateGroup] in
                let ids: [Int] = try library.ids(of: kind)
                guard ids.count > 1, wanted?.isDisjoint(with: ids) != true else { return [] }
                var loaded: [Int: Item] = [:]
                let found: [Clusters.Cluster] = try clusters(among: ids, of: kind, keeping: &loaded).all
                return try load(found.filter { wanted?.isDisjoint(with: $0.ids) != true }, into: &loaded)
            }
        }
    }

    private func clusters(among ids: [Int], of kind: Kind, keeping loaded: inout [Int: Item]) throws -> Clusters {
        switch kind {
        case .book: try BookDuplicates(library: library).clusters(keeping: &loaded)
        case .song: try SongDuplicates(library: library).clusters()
        case .station, .video: try clustersByAddress(among: ids)
        }
    }

    private func clustersByAddress(among ids: [Int]) throws -> Clusters {
        var buckets: Buckets = Buckets()
        try library.forEachItem(ids, withDetails: false) { item in
            for address in [item.url ?? ""] + (item.station?.mirrors ?? []) {
                buckets.add(item.id, under: Self.key(ofAddress: address))
            }
        }
        var clusters: Clusters = Clusters()
        try clusters.join(within: buckets.shared, because: .address)
        return clusters
    }

    /// The same with or without TLS, a login, the usual port, `www.`, and the `/` or `/;` that ends a SHOUTcast address.
    private static func key(ofAddress text: String) -> String {
        guard let address = Address(text) else { return text }
        let isWeb: Bool = ["http", "https"].contains(address.scheme)
        let port: String? = address.port == (address.scheme == "https" ? "443" : "80") ? nil : address.port
        var path: Substring = address.path
        while path.last == "/" || path.last == ";" { path.removeLast() }
        return "\(isWeb ? "" : address.scheme) \(address.host.trimmingPrefix("www.")):\(port ?? "")\(path)"
            + address.ending.prefix { $0 != "#" }
    }

    private func load(_ clusters: [Clusters.Cluster], into items: inout [Int: Item]) throws -> [DuplicateGroup] {
        let lacking: [Int] = clusters.flatMap(\.ids).filter { items.index(forKey: $0) == nil }
        try library.forEachItem(lacking.sorted(), withLyrics: true) { items[$0.id] = $0 }
        func rank(_ item: Item) -> (Int, Int) {
            (item.mainFile?.hash == nil && item.song?.audio == nil ? 1 : 0, item.id)
        }
        let groups: [DuplicateGroup] = clusters.map { cluster in
            let members: [Item] = cluster.ids.compactMap { items[$0] }.sorted { rank($0) < rank($1) }
            let reasons: [DuplicateGroup.Reason] = DuplicateGroup.Reason.allCases.filter(cluster.reasons.contains)
            return DuplicateGroup(reasons: reasons, items: members)
        }
        return groups.ordered { SortKey.of(title: $0.items.first?.title ?? "") }
    }
}
