import Model

/// What a catalogue needs to know about a file.
package struct DocumentFacts: Equatable, Sendable {
    /// What it was opened as, which its name may not say.
    package let format: FileFormat
    /// Nil when it is locked or has DRM.
    package let pageCount: Int?
    /// Never empty.
    package let title: String
    /// As the file gives them, not split into names. Empty when they are missing or junk.
    package let authors: String
    /// Whether the file has no title of its own, so that this one is made from its name. Never set for a PDF.
    package var isTitleFromName: Bool = false
    package var details: [String: String] = [:]
    /// The names of those that were read from its pages.
    package var printedDetails: [String] = []
    package var tags: [String] = []
    /// Whether `DocumentReader.cover` has a picture. A format with fixed pages has its first page instead.
    package var hasCover: Bool = false
    package var hasDRM: Bool = false
    /// What of it could not be read, as whole sentences.
    package var notices: [String] = []
    /// The highlights and bookmarks that stand in the file itself.
    package var notes: [ImportedNotes.Entry] = []
    /// Set for a PDF that `export` has made.
    package var annotatedCopy: AnnotatedCopyClues?
    /// The `META-INF/calibre_bookmarks.txt` of an EPUB, as it is.
    package var calibreBookmarks: [UInt8] = []
    /// Only if it was asked for.
    package var text: WholeText?

    package var isLocked: Bool { pageCount == nil && !hasDRM }
}
