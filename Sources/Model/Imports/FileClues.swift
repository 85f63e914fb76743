import Support

/// What helps to tell which book a file belongs to, besides what the file says.
package struct FileClues: Equatable, Sendable {
    /// Where the user keeps it, even if Shelf takes a copy. Nil for a download.
    package var path: Path?
    package var isTitleFromName: Bool = false
    /// The names of the details that were read from its pages.
    package var printedDetails: [String] = []
    /// It has not changed and was not read again, so the draft has nothing new to say.
    package var isRecalled: Bool = false
    /// The formats of the other files of this import that have its name and folder.
    package var siblings: [FileFormat] = []
    /// Whether this import has its title and authors in several languages.
    package var hasTranslations: Bool = false
    /// The formats in which this import has each ISBN, by `Item.isbnKey`.
    package var formatsByISBN: [String: Set<FileFormat>] = [:]
    package var annotatedCopy: AnnotatedCopyClues?

    package init(path: Path?) { self.path = path }
}
