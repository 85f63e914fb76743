extension Route {
    /// The first that fits is taken.
    static let all: [Route] = Array(
        [
            // The page, signing in, and any item
            page, items,

            // The library
            listings, changes + opinions,

            // The reader
            reading, notes,

            // Music
            music, player,

            // OPDS, files and covers
            opds, files,

            // Progress sync
            sync,

        ].joined())
}
