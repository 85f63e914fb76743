import Support

package enum Kind: String, CaseIterable, CustomStringConvertible, Sendable {
    case book, song, station, video

    /// Without it, putting a kind in a string would go through reflection, which is slow to start.
    package var description: String { rawValue }
    package var plural: String { rawValue + "s" }
}

/// Anything that the library keeps. Ids are unique across kinds and never reused.
package struct Item: Equatable, Sendable {
    /// What only one kind of item has.
    package enum Content: Equatable, Sendable {
        case book(Book)
        case song(Song)
        case station(Station)
        case video(Video)

        package static func blank(_ kind: Kind) -> Content {
            switch kind {
            case .book: .book(Book())
            case .song: .song(Song(artist: ""))
            case .station: .station(Station(url: ""))
            case .video: .video(Video(url: ""))
            }
        }
    }

    /// A part of an item that the user can change, after which no import overwrites it.
    package enum Field: String, CaseIterable, Sendable {
        case title, creators, tags, lyrics, url, file, cover
    }

    /// 0 until it is kept.
    package var id: Int = 0
    package var title: String
    package var content: Content
    package var tags: [String]
    package var isFavourite: Bool = false
    /// What else its source knew: ISBN, rating, series, album, country.
    package var details: [String: String]
    /// Its cover, icon or thumbnail.
    package var picture: Picture = Picture()
    /// Nil until it is kept.
    package var added: Timestamp?
    package var editedFields: Set<Field> = []
    /// The details that the user has set or cleared, which no import overwrites or fills again.
    package var editedDetails: Set<String> = []

    package init(title: String, content: Content, tags: [String] = [], details: [String: String] = [:]) {
        self.title = title
        self.content = content
        self.tags = tags
        self.details = details
    }

    package var kind: Kind {
        switch content {
        case .book: .book
        case .song: .song
        case .station: .station
        case .video: .video
        }
    }

    package var book: Book? {
        get { if case .book(let book) = content { book } else { nil } }
        set { if let newValue { content = .book(newValue) } }
    }

    package var song: Song? {
        get { if case .song(let song) = content { song } else { nil } }
        set { if let newValue { content = .song(newValue) } }
    }

    package var station: Station? {
        get { if case .station(let station) = content { station } else { nil } }
        set { if let newValue { content = .station(newValue) } }
    }

    package var video: Video? {
        get { if case .video(let video) = content { video } else { nil } }
        set { if let newValue { content = .video(newValue) } }
    }

    /// A book's authors, a song's artist or a video's channel.
    package var creators: [String] {
        get {
            switch content {
            case .book(let book): book.authors
            case .song(let song): song.artist.isEmpty ? [] : [song.artist]
            case .station: []
            case .video(let video): video.channel.isEmpty ? [] : [video.channel]
            }
        }
        set {
            switch kind {
            case .book: book?.authors = newValue
            case .song: song?.artist = newValue.first ?? ""
            case .station: break
            case .video: video?.channel = newValue.first ?? ""
            }
        }
    }

    /// A book's main file, or a song's audio.
    package var mainFile: ItemFile? {
        get { book?.file ?? song?.audio }
        set {
            book?.file = newValue
            song?.audio = newValue
        }
    }

    /// The format in which places are counted. A book with no file counts as a PDF.
    package var mainFormat: FileFormat { mainFile?.format ?? .pdf }

    /// The main file first. No two have the same format.
    package var files: [ItemFile] { (mainFile.map { [$0] } ?? []) + (book?.otherFiles ?? []) }

    /// Where a book is downloaded from, a station is played from, or a video is watched.
    package var url: String? {
        get { book?.url ?? station?.url ?? video?.url }
        set {
            book?.url = newValue
            station?.url = newValue ?? ""
            video?.url = newValue ?? ""
        }
    }
}
