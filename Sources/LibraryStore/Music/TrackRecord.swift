import Model
import Support
import TextTools

/// What an audio file, or beets, said of a song, as an origin's digest. Each field has a hash of its own, so a
/// retagging changes only what was retagged.
package struct TrackRecord: Equatable {
    enum Field: Hashable {
        case title, artist, lyrics, cover
        case detail(String)
    }

    /// In the order in which they are stored.
    static let fields: [Field] =
        [.title, .artist, .lyrics, .cover]
        + [
            "album", "album_artist", "disc", "track", "year", "genre", "disc_total", "track_total", "compilation",
            "credits", "other_lyrics",
        ].map(Field.detail)

    let stamp: String
    let fingerprint: String
    /// Of its `trackKey`.
    let name: String
    /// Empty for a field of which nothing was said.
    let hashes: [String]

    init(saying song: Item, stamp: String) {
        self.stamp = stamp
        fingerprint = song.mainFile?.fingerprint ?? ""
        name = Self.hash(of: song.trackKey)
        hashes = Self.fields.map { Self.hash(of: $0, in: song) }
    }

    /// Nil for the digest of another kind of source.
    init?(digest: String) {
        let parts: [String] = digest.utf8.split(separator: 0x20, omittingEmptySubsequences: false).map {
            String(Substring($0))
        }
        guard parts.count == Self.fields.count + 3 else { return nil }
        stamp = parts[0]
        fingerprint = parts[1]
        name = parts[2]
        hashes = Array(parts[3...])
    }

    var digest: String { ([stamp, fingerprint, name] + hashes).joined(separator: " ") }

    var title: String { hashes[0] }
    /// Its artist, album, album artist, disc and number.
    var place: String { ([hashes[1]] + hashes[4...7]).joined(separator: " ") }

    /// Whether other sound at one path is this song, encoded anew. An artist alone has too many songs to tell.
    func namesSameSong(as other: TrackRecord) -> Bool {
        let isNumbered: Bool = !hashes[4].isEmpty && !hashes[7].isEmpty
        return title == other.title || (isNumbered && place == other.place)
    }

    package static func hash(of text: String) -> String {
        String(text.utf8.reduce(QuickHash.empty, QuickHash.adding) >> 16, radix: 36)
    }

    static func hash(of field: Field, in song: Item) -> String {
        let text: String? =
            switch field {
            case .title: song.title
            case .artist: song.song?.artist.nameKey
            case .lyrics: song.song.flatMap { $0.lyrics.timedLines.isEmpty ? $0.lyrics.text : $0.lyrics.timing.text }
            case .cover: song.picture.path?.text
            case .detail(let name): song.details[name]
            }
        return text?.nonEmpty.map(hash(of:)) ?? ""
    }
}
