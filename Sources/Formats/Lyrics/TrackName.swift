import Model
import Support
import TextTools

/// What the path of an audio file says, for want of tags: `Artist/Album/CD 2/03 - Title.mp3`.
package struct TrackName {
    private static let collections: Set<String> = ["music", "my music", "musik", "musique", "musica"]

    package let title: String
    package let artist: String?
    package private(set) var details: [String: String] = [:]

    package init(of file: Path) {
        func shown(_ name: String) -> String { TextDecoding.decodeAnyhow(name.losslessBytes, declared: nil) }
        let readable: Path = Path(file.bytes.split(separator: 0x2F).map { "/" + shown(Path(bytes: $0).text) }.joined())
        let named = SongFileName(readable.stem) { NameStarts.inFolder(file.parent) }
        // Any two folders might pass for an artist and an album, so there must be a sign that they are.
        let isFiled: Bool = named.track != nil || Self.collections.contains(file.parent.parent.parent.name.folded)
        let folder: AlbumFolder? = isFiled ? AlbumFolder(around: readable) : nil
        title = named.title.singleLine.nonEmpty ?? readable.name
        artist = named.artist ?? folder?.artist
        details["album"] = named.album ?? folder?.album
        details["track"] = named.track.map { String($0) }
        details["disc"] = Album.disc(inFolderName: file.parent.name).map { String($0) }
    }
}
