/// An ordered collection of items of any kinds, such as a reading list or a playlist.
package struct ItemList: Equatable, Sendable {
    package enum Members: Equatable, Sendable {
        /// Ids, in the user's order.
        case chosen([Int])
        /// Whatever a query matches at the time.
        case matching(String)
    }

    /// Unique whatever its case and accents.
    package var name: String
    package var members: Members

    package init(name: String, members: Members) {
        self.name = name
        self.members = members
    }
}
