import Formats
import LibraryStore
import Model
import Support
import TextTools

/// The tracks of a folder or of a playlist on this computer, as the library's songs.
struct LocalTracks {
    private let path: Path
    /// In a playlist's order, or else album by album.
    private var songs: [Int] = []
    /// Files that are no song of the library.
    private var strangerCount: Int = 0
    /// Entries that lead to no file.
    private var lostCount: Int = 0

    /// Nil unless it is a folder, or a playlist of nothing but files.
    init?(at given: Path, in library: Library) throws {
        path = given.absolute
        let files: [Path]
        if path.isFolder {
            var walk: FolderWalk = FolderWalk()
            try walk.enter(path)
            files = walk.files.filter { FileFormat.trackNames.contains($0.fileExtension) }
        } else if ["m3u", "m3u8"].contains(path.fileExtension), path.status?.kind == .file,
            let read = try? TrackListReader.read(path.read(limit: .list), at: path, encoding: nil), !read.hasStreams
        {
            files = read.list.entries.map(\.path)
        } else {
            return nil
        }
        for file in files {
            try Cancellation.check()
            if let song = try library.songID(withAudio: file) {
                songs.append(song)
            } else if file.exists {
                strangerCount += 1
            } else {
                lostCount += 1
            }
        }
        if path.isFolder { songs = try library.playingOrder(of: songs.uniqued()) }
    }

    var isFolder: Bool { path.isFolder }

    /// Nil unless the library has every one that is there.
    func all(telling operation: Operation) -> [Int]? {
        guard strangerCount == 0, !songs.isEmpty else { return nil }
        if lostCount > 0 {
            operation.report(.notice("Left out \(lostCount.counted("entry", "entries")) whose audio was not found."))
        }
        return songs
    }

    /// For a playlist that is played as one file.
    var hint: String? {
        guard strangerCount > 0 else { return nil }
        return "It plays as one file, since \(lack). After `import \(typed)` it makes a queue."
    }

    func failure(to verb: String) -> Failure {
        guard strangerCount > 0 else {
            return Failure(
                .notFound, "\(verb) \(path)", because: "no track was found in it",
                remedy: "Name an audio file, or a folder or a playlist of music.")
        }
        return Failure(.invalid, "\(verb) \(path)", because: lack, remedy: "`import \(typed)` brings them in.")
    }

    private var lack: String {
        songs.isEmpty
            ? "its tracks are not in the library" : "the library lacks \(strangerCount.grouped) of its tracks"
    }

    private var typed: String { path.typed }
}
