import Support

/// One operation's changes, which are taken back together.
package struct UndoStep: Equatable, Sendable {
    /// `undo` takes back what the user did, and passes over what happened meanwhile.
    package enum Maker: String, Sendable {
        case user
        case watchedFolder = "watch"
    }

    package let id: Int
    /// Such as `remove “Tide Tables”`.
    package let description: String
    package let maker: Maker
    package let time: Timestamp
    package let isUndone: Bool

    package init(id: Int, description: String, maker: Maker, time: Timestamp, isUndone: Bool) {
        self.id = id
        self.description = description
        self.maker = maker
        self.time = time
        self.isUndone = isUndone
    }
}
