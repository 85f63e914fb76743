import Formats
import Model
import Services
import Support
import TextTools

/// Something to play.
package struct PlayableSource: Equatable, Sendable {
    package enum Kind: String, Sendable {
        /// It never ends, so if it stops it is tried again.
        case station
        /// An address that may turn out to be a station or a recording.
        case address
        case file
        /// A file that a room's DJ sent.
        case roomTrack
        /// A store's short sample of a song.
        case preview
    }

    package static let audioExtensions: Set<String> = Set(FileFormat.audioNames)

    package let kind: Kind
    package let name: String
    /// Tried in turn. For a file, its absolute path.
    package var addresses: [String]
    package var song: SongName?
    /// The saved station or the song that this is.
    package var itemID: Int?
    /// A preview's page in the store.
    package var link: String?
    /// Of a station's titles.
    package var encoding: String?
    /// The page that a station wants its listeners to come from.
    package var referer: String?

    package init(_ kind: Kind, name: String, addresses: [String], song: SongName? = nil) {
        self.kind = kind
        self.name = name.singleLine
        self.addresses = addresses
        self.song = song
    }

    package init(station item: Item) {
        self.init(.station, name: item.title, addresses: (item.url.map { [$0] } ?? []) + (item.station?.mirrors ?? []))
        itemID = item.id == 0 ? nil : item.id
        encoding = item.details["encoding"]
        referer = item.details["referer"]
    }

    package init(file: Path) throws(Failure) {
        guard try file.requireStatus().kind == .file else {
            throw Failure(.invalid, "play \(file)", because: "it is not a file", remedy: "Name an audio file.")
        }
        let named = SongFileName(file.stem)
        let song =
            named.artist.map { SongName(artist: $0, title: named.title) } ?? SongName(artist: "", title: named.title)
        self.init(.file, name: file.name, addresses: [file.absolute.text], song: song.title.isEmpty ? nil : song)
    }

    /// Nil if it has no audio.
    package init?(song item: Item) {
        guard let file = item.song?.audio?.path else { return nil }
        let name: SongName = SongName(
            artist: item.byline, title: item.title, album: item.details["album"], duration: item.song?.duration)
        self.init(.file, name: file.name, addresses: [file.absolute.text], song: name)
        itemID = item.id
    }

    package init(address: String) throws(Failure) {
        guard Address.isStream(address), let host = Address(address)?.host else {
            throw Failure(
                .invalid, "play \(Address.withoutPassword(address).quoted)",
                because: "it is not the address of a network stream",
                remedy: "Give one that begins with http://, https://, mms://, rtsp:// or rtmp://.")
        }
        self.init(.address, name: host, addresses: [address])
    }

    package init?(json: JSON) {
        guard let kind = json["kind"].string.flatMap(Kind.init), let name = json["name"].string else { return nil }
        self.init(kind, name: name, addresses: json["addresses"].strings, song: SongName(json: json["song"]))
        itemID = json["item"].int
        link = json["link"].string
        encoding = json["encoding"].string
        referer = json["referer"].string
    }

    package var json: JSON {
        [
            "kind": JSON(kind.rawValue), "name": JSON(name), "addresses": JSON(addresses), "song": song?.json ?? .null,
            "item": JSON(itemID), "link": JSON(link), "encoding": JSON(encoding), "referer": JSON(referer),
        ]
    }

    /// Nil unless it is a song of the library.
    package var songID: Int? { kind == .file ? itemID : nil }

    private var isFile: Bool { kind == .file || kind == .roomTrack }

    /// A preview always says that it is one.
    package var label: String {
        kind == .preview ? "\(song?.line ?? name) (preview)" : isFile ? song?.line ?? name : name
    }

    /// Whatever its source claimed, only a file is ever opened as a path.
    var safeAddresses: [String] {
        isFile
            ? addresses.filter { Path($0).isAbsolute } : addresses.filter(Address.isStream).map(Address.withPlainScheme)
    }
}

extension PlayableSource {
    package init(preview track: Track) {
        let song = SongName(artist: track.artist, title: track.title, album: track.album, duration: track.duration)
        self.init(.preview, name: song.line, addresses: track.previewURL.map { [$0] } ?? [], song: song)
        link = track.storeURL
    }
}
