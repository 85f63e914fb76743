/// An item that is not yet kept. Parsers and services make drafts; the library cleans, checks and stores them.
package struct Draft: Equatable, Sendable {
    package var item: Item
    /// How its source knows it, so that importing it again finds the same item.
    package var origin: Origin?
    /// Where it stands in its source, for messages.
    package var line: Int?
    /// The title and authors were guessed from a file, so they replace nothing that a list has said.
    package var isGuessed: Bool = false
    /// Set for an item of Shelf's own export.
    package var history: ItemHistory?

    package init(_ item: Item, origin: Origin? = nil, line: Int? = nil) {
        self.item = item
        self.origin = origin
        self.line = line
    }
}
