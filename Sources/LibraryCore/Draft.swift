import Support
import TextTools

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

/// The name that one kind of source has for an item.
package struct Origin: Hashable, Sendable {
    /// `feed`, `file`, `calibre` and so on.
    package let source: String
    package let key: String

    package init(source: String, key: String) {
        self.source = source
        self.key = key
    }

    package static func file(_ path: Path) -> Origin { Origin(source: "file", key: path.text) }
}

/// One entry or file that could not be imported.
package struct Problem: Equatable, Sendable {
    package let source: String
    package let line: Int?
    /// What is wrong and what to do, in whole sentences.
    package let message: String

    package init(source: String, line: Int? = nil, message: String) {
        self.source = source
        self.line = line
        self.message = message
    }

    package init(source: String, line: Int? = nil, _ failure: Failure) {
        let message = "Could not \(failure.action): \(failure.reason). \(failure.remedy)"
        self.init(source: source, line: line, message: message.trimmed)
    }
}
