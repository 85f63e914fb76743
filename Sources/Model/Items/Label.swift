import TextTools

/// The part that a shared name plays for an item.
package enum LabelRole: String, Sendable {
    case tag, author, artist, channel

    /// The role of `Item.creators`.
    package init(creatorOf kind: Kind) {
        self = kind == .song ? .artist : kind == .video ? .channel : .author
    }

    /// Equal for the spellings of one label.
    package func key(of name: String) -> String { self == .tag ? name.folded : name.nameKey }
}

package struct LabelCount: Equatable, Sendable {
    package let name: String
    package let count: Int

    package init(name: String, count: Int) {
        self.name = name
        self.count = count
    }
}
