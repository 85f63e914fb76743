import Support

/// Where a picture can be downloaded, where it is on disk, or both.
package struct Picture: Equatable, Sendable {
    package var url: String?
    package var path: Path?

    package init(url: String? = nil, path: Path? = nil) {
        self.url = url
        self.path = path
    }
}

package struct Book: Equatable, Sendable {
    package var authors: [String]
    /// The main file, which is the one that is read and searched.
    package var file: ItemFile?
    /// The same book in other formats, in the order of their formats' names.
    package var otherFiles: [ItemFile] = []
    package var url: String?
    /// How much of the main file is read at the end of its saved page, from 0 to 1. It is not stored with the book.
    package var progress: Double?
    /// Rounded down, but not for the error of a division.
    package var percentRead: Int? { progress.map { Int($0 * 100 + 1e-9) } }
    /// Whether a place has been saved in any of its files. That is not stored with the book either.
    package var isStarted: Bool = false

    package init(authors: [String] = [], file: ItemFile? = nil, url: String? = nil) {
        self.authors = authors
        self.file = file
        self.url = url
    }
}

/// Lyrics, a recording, or both.
package struct Song: Equatable, Sendable {
    /// Of a track that names none.
    package static let unknownArtist: String = "Unknown Artist"

    package var artist: String
    /// Empty if it has none, and in a listing, which does not load them.
    package var lyrics: Lyrics
    package var audio: ItemFile?

    package init(artist: String, lyrics: Lyrics = Lyrics(text: ""), audio: ItemFile? = nil) {
        self.artist = artist
        self.lyrics = lyrics
        self.audio = audio
    }

    /// That of its audio, in seconds.
    package var duration: Double? { audio?.duration }
}

package struct Station: Equatable, Sendable {
    package var url: String
    /// Other addresses of the same stream, tried in turn.
    package var mirrors: [String]

    package init(url: String, mirrors: [String] = []) {
        self.url = url
        self.mirrors = mirrors
    }
}

package struct Video: Equatable, Sendable {
    package var url: String
    package var channel: String
    package var description: String
    package var published: Timestamp?

    package init(url: String, channel: String = "", description: String = "", published: Timestamp? = nil) {
        self.url = url
        self.channel = channel
        self.description = description
        self.published = published
    }
}
