import Support

/// What helps to tell which song an audio file is, besides what its tags say.
package struct TrackClues: Equatable, Sendable {
    /// Where the user keeps it, even if Shelf takes a copy.
    package let path: Path
    /// Changes whenever the file does, or the lyrics or the cover beside it.
    package let stamp: String
    /// The file beside it that its lyrics are from.
    package var lyricsFile: Path?
    /// With the next two, what was taken from its path for want of a tag. That only ever fills blanks.
    package var isTitleGuessed: Bool = false
    package var isArtistGuessed: Bool = false
    package var guessedDetails: Set<String> = []

    package init(path: Path, stamp: String) {
        self.path = path
        self.stamp = stamp
    }
}

extension Origin {
    package static let audioSource: String = "audio"
    package static let beetsSource: String = "beets"

    /// An audio file, by its path. The record's digest begins with the file's stamp.
    package static func audio(_ path: Path) -> Origin { Origin(source: audioSource, key: path.text) }

    /// An audio file's sound, wherever the file is and however it is tagged.
    package static func sound(_ fingerprint: String) -> Origin { Origin(source: "sound", key: fingerprint) }
}
