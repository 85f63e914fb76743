/// What a PDF that `export` has made says of its original.
package struct AnnotatedCopyClues: Equatable, Sendable {
    package let originalHash: String
    /// Its id in the library that made the copy.
    package let book: Int
    /// The annotations that are as Shelf wrote them.
    package let untouchedKeys: Set<String>

    package init(originalHash: String, book: Int, untouchedKeys: Set<String>) {
        self.originalHash = originalHash
        self.book = book
        self.untouchedKeys = untouchedKeys
    }
}
