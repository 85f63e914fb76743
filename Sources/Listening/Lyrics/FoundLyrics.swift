import Model
import Support
import TextTools

/// Lyrics, and who supplied them.
package struct FoundLyrics: Equatable, Sendable {
    package enum Source: String, Sendable {
        case library, file, lrclib
        case lyricsOvh = "lyrics.ovh"

        /// Nil for the user's own.
        package var service: String? {
            switch self {
            case .library, .file: nil
            case .lrclib: "LRCLIB"
            case .lyricsOvh: "lyrics.ovh"
            }
        }
    }

    package let song: Item
    package let source: Source
    /// The user's other songs of this name and artist.
    package var otherVersions: [Item] = []
    /// The id of the track without words that they were looked up for, which `save` gives them to.
    package var track: Int?

    package init(song: Item, source: Source, track: Int? = nil) {
        self.song = song
        self.track = track
        self.source = source
    }

    init?(_ lyrics: Lyrics, of name: SongName, from source: Source) {
        var item = Item(
            title: name.title, content: .song(Song(artist: name.artist.nonEmpty ?? Song.unknownArtist, lyrics: lyrics)))
        item.details["album"] = name.album
        item.details["length"] = name.duration?.asClock
        guard let valid = try? item.validated() else { return nil }
        self.init(song: valid, source: source)
    }
}
