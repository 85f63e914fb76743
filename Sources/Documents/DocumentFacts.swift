import Model

/// What a catalogue needs to know about a file.
package struct DocumentFacts: Equatable, Sendable {
    /// What it was opened as, which its name may not say.
    package let format: FileFormat
    /// Nil when it is locked.
    package let pageCount: Int?
    /// Never empty.
    package let title: String
    /// As the file gives them, not split into names. Empty when they are missing or junk.
    package let authors: String

    package var isLocked: Bool { pageCount == nil }
}
