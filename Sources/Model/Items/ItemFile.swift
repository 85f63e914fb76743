import Support

/// One file of an item: a book in one format, or a song's audio.
package struct ItemFile: Equatable, Sendable {
    package var path: Path
    package var format: FileFormat
    /// The SHA-256 of its content. Nil for audio, for a format that Shelf does not read, and until it has been inspected.
    package var hash: String?
    /// Nil if the file is locked.
    package var pageCount: Int?
    /// Of audio, in seconds.
    package var duration: Double?
    /// Of audio: a digest of parts of its sound, which no change of tags alters. Nil until it has been inspected.
    package var fingerprint: String?
    /// Of audio: whether its tags hold a picture.
    package var hasCover: Bool = false

    /// - Parameter format: What the content has shown it to be. Without that, the name decides.
    package init(
        path: Path, format: FileFormat? = nil, hash: String? = nil, pageCount: Int? = nil, duration: Double? = nil
    ) {
        self.path = path
        self.format = format ?? FileFormat(of: path)
        self.hash = hash
        self.pageCount = pageCount
        self.duration = duration
    }

    /// A file that was inspected and gave no pages has DRM, or as a PDF a password.
    package var hasDRM: Bool { hash != nil && pageCount == nil && format != .pdf }
}
