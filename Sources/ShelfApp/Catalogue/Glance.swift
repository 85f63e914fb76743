import LibraryStore
import Model

/// What a user is likeliest to want first.
package struct Glance {
    /// From the one that was read last.
    package let reading: [Item]
    /// By kind and title.
    package let favourites: [Item]
    package let hasMoreFavourites: Bool
    /// By kind.
    package let newest: [Item]
}

extension CatalogueUseCases {
    /// - Parameter limit: For each kind in each part.
    package func glance(limit: Int) throws -> Glance {
        let library: Library = try session.library
        return try library.snapshot {
            let favourites: [[Int]] = try Kind.allCases.map { try library.favourites(of: $0, limit: limit + 1) }
            return Glance(
                reading: try library.items(library.booksBeingRead(limit: limit)),
                favourites: try library.items(favourites.flatMap { $0.prefix(limit) }),
                hasMoreFavourites: favourites.contains { $0.count > limit },
                newest: try library.items(Kind.allCases.flatMap { try library.newest(of: $0, limit: limit) }))
        }
    }
}
