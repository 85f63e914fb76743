extension Route {
    /// The first that fits is taken.
    static let all: [Route] = Array(
        [page, items, listings, changes, opinions, reading, notes, music, player, opds, files, sync].joined())
}
