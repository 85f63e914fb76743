import Support

/// A folder that the library follows.
package struct WatchedFolder: Hashable, Sendable {
    /// Whether it is there to be looked at.
    package enum Presence: String, Sendable {
        case present, missing
        /// It once held files and now holds nothing at all, as a mount point does without its drive.
        case empty
    }

    package let path: Path
    /// Whether text, Markdown and HTML files are books.
    package var takesDocuments: Bool
    package var tags: [String]

    package init(path: Path, takesDocuments: Bool = false, tags: [String] = []) {
        self.path = path
        self.takesDocuments = takesDocuments
        self.tags = tags
    }

    package func holds(_ file: Path) -> Bool { file.relative(to: path) != nil }
}

/// A file of a watched folder, as it was when it was last read.
package struct WatchedFile: Sendable {
    package let path: Path
    package let size: Int
    package let modified: Int
    /// Only a book's file has one.
    package var hash: String?
    /// The items that it gave or named.
    package var items: [Int] = []
    /// Why it could not be taken in.
    package var failure: String?
    /// Whether it could not even be opened. Giving permission changes neither its size nor its time.
    package var wasForbidden: Bool = false

    package init(path: Path, size: Int, modified: Int) {
        self.path = path
        self.size = size
        self.modified = modified
    }

    package func isUnchanged(as other: WatchedFile) -> Bool { size == other.size && modified == other.modified }
}
