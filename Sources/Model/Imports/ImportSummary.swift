/// How many items an import added, changed and found as they were. An item counts once, however many drafts name it.
package struct ImportSummary: Sendable {
    package var added: [Kind: Int] = [:]
    package var updated: Int = 0
    package var unchanged: Int = 0
    /// Lists of an export that were made or gained items, and its renamings that were new.
    package var lists: Int = 0
    package var renamings: Int = 0
    /// Folders that are watched from now on, or in another way.
    package var folders: Int = 0
    /// How many of those added the user had once removed.
    package var removedBefore: Int = 0
    /// Drafts that were passed over because the user had removed their items.
    package var leftRemoved: Int = 0
    /// Drafts that became part of an item which an earlier draft of the same import had named, and copies of its file.
    package var mergedCount: Int = 0
    /// The first few of those.
    package var merges: [Merged] = []
    /// Files that became a further format of a book.
    package var joinedCount: Int = 0
    /// The first few of those.
    package var joins: [(file: String, book: Item)] = []
    /// Files that were passed over because the user had taken them from these books.
    package var removedFiles: [(file: String, book: Int)] = []
    /// Doubtful matches, and files that could not go where a list has them.
    package var remarkCount: Int = 0
    /// The first few of those, as sentences.
    package var remarks: [String] = []
    package var notes: NoteTally = NoteTally()

    package struct Merged: Sendable {
        package let source: String
        package let line: Int?
        package let title: String
        package let into: Item
        /// The names of its details that differ from the item's.
        package let detailsLeftOut: [String]

        package init(source: String, line: Int?, title: String, into: Item, detailsLeftOut: [String]) {
            self.source = source
            self.line = line
            self.title = title
            self.into = into
            self.detailsLeftOut = detailsLeftOut
        }
    }

    package init() {}

    package var addedCount: Int { added.values.reduce(0, +) }
}
