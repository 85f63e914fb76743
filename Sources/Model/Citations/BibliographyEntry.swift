/// What a bibliography says of a book, besides the book itself.
package struct BibliographyEntry: Equatable, Sendable {
    package static let source: String = "bibliography"

    /// Whether Shelf wrote it.
    package let isExported: Bool
    /// If it has been edited since Shelf wrote it, the `workKey` that its book had then.
    package let editedWork: String?
    /// How the program that wrote it knows the book.
    package let twin: Origin?

    package init(isExported: Bool, editedWork: String? = nil, twin: Origin? = nil) {
        self.editedWork = editedWork
        self.isExported = isExported
        self.twin = twin
    }
}
