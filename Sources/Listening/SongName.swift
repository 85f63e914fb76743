import Model
import Support
import TextTools

/// What a song is called, as far as that is known.
package struct SongName: Equatable, Sendable {
    /// Empty if it is not known.
    package let artist: String
    package let title: String
    package var album: String?
    /// In seconds.
    package var duration: Double?

    package init(artist: String, title: String, album: String? = nil, duration: Double? = nil) {
        self.artist = artist.singleLine
        self.title = title.singleLine
        self.album = album
        self.duration = duration
    }

    /// Of a song of the library. The artist is empty for a track whose file named none, or only said that it did not.
    package init(of song: Item) {
        let isNobody: Bool = [Song.unknownArtist, "Unknown", Album.variousArtists].contains {
            Self.areAlike($0, song.byline)
        }
        self.init(
            artist: isNobody ? "" : song.byline, title: song.title,
            album: song.details["album"], duration: song.song?.duration)
    }

    /// `Artist - Title`, split at the first dash between spaces. Without one, all of it is the title.
    /// Nil if there is no title in it.
    package init?(parsing text: String) {
        let words = text.singleLine.split(separator: " ")
        let dash = words.firstIndex(where: Self.isDash)
        let parts = (dash.map { [words[..<$0], words[($0 + 1)...]] } ?? [words[...]]).map { $0.joined(separator: " ") }
            .filter { !$0.isEmpty }
        guard let title = parts.last, parts.joined().contains(where: { !"-–— ".contains($0) }) else { return nil }
        self.init(artist: parts.count > 1 ? parts[0] : "", title: title)
    }

    package init?(json: JSON) {
        guard let title = json["title"].string else { return nil }
        self.init(
            artist: json["artist"].string ?? "", title: title, album: json["album"].string,
            duration: json["duration"].double)
    }

    package var json: JSON {
        ["artist": JSON(artist.nonEmpty), "title": JSON(title), "album": JSON(album), "duration": JSON(duration)]
    }

    package var line: String { artist.isEmpty ? title : "\(artist) – \(title)" }

    static func isDash(_ word: Substring) -> Bool { ["-", "–", "—"].contains(word) }

    /// Without a closing remark such as `(Remastered)` or `[Radio Edit]`; nil if it has none.
    var simplified: SongName? {
        guard let last = title.last, ")]".contains(last), let opening = title.lastIndex(where: "([".contains) else {
            return nil
        }
        return title[..<opening].trimmed.nonEmpty.map { SongName(artist: artist, title: $0) }
    }
}
