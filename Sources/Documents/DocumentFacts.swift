import Support

/// What a catalogue needs to know about a PDF.
package struct DocumentFacts: Equatable, Sendable {
    /// Nil when it is locked.
    package let pageCount: Int?
    /// Never empty.
    package let title: String
    /// The Author field, not split into names. Empty when it is missing or junk.
    package let authors: String

    package var isLocked: Bool { pageCount == nil }
}

/// In pixels.
package struct PictureSize: Equatable, Sendable {
    package let width: Int
    package let height: Int
}
