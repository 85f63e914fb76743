import LibraryStore
import Model
import Support
import TextTools

/// Looks songs up when their turn comes, so that one which was edited, moved or removed meanwhile is taken as it is now.
final class QueueSongs {
    struct Search {
        var found: (position: Int, source: PlayableSource)?
        /// The songs before it, which cannot be played.
        var passed: [Int] = []
    }

    private let folder: LibraryFolder
    private var openLibrary: Library?
    private var revision: [Int] = []

    init(folder: LibraryFolder) { self.folder = folder }

    var usesReplayGain: Bool { (try? Settings(in: folder))?[.replayGain] != "off" }

    /// The first at these positions whose file is there.
    func search(_ positions: some Collection<Int>, in queue: SongQueue) throws -> Search {
        var search: Search = Search()
        var rest = positions[...]
        while !rest.isEmpty {
            // Nearly always it is the first. On a drive that is unplugged it is none of very many.
            let batch: [Int] = Array(rest.prefix(search.passed.isEmpty ? 1 : Library.batchSize))
            rest = rest.dropFirst(batch.count)
            let files: [Int: Path] = try library.audioFiles(of: batch.map { queue.entries[$0].song })
            for position in batch {
                let song: Int = queue.entries[position].song
                if files[song]?.status?.kind == .file, let source = try item(song).flatMap(PlayableSource.init(song:)) {
                    search.found = (position, source)
                    return search
                }
                search.passed.append(song)
            }
        }
        return search
    }

    /// What the song is called now. Nil if nothing was written to the library since this was last asked.
    func nameIfChanged(of song: Int) -> SongName? {
        guard let current = try? library.revision, exchange(&revision, with: current) != current else { return nil }
        return (try? item(song)).flatMap(PlayableSource.init(song:))?.song
    }

    /// For a song that `search` has passed.
    func obstacle(to song: Int) -> (name: String, reason: String) {
        guard let item = try? item(song) else { return ("song \(song)", "it is no longer in the library") }
        let reason: String? = item.song?.audio.map { "its file, \($0.path), is missing" }
        return (item.title.quoted, reason ?? "it has no audio file")
    }

    /// For a search that has found nothing.
    func failure(of search: Search) -> Failure {
        guard let first = search.passed.first else { return Failure.nothingPlaying("resume") }
        let (name, reason) = obstacle(to: first)
        let others: Int = search.passed.count - 1
        return Failure(
            .notFound, "play \(name)",
            because: reason + (others > 0 ? ", and the \(others.counted("other")) cannot be played either" : ""),
            remedy: "`songs is:missing` lists the files that are gone. `import` finds those that have moved.")
    }

    private func item(_ id: Int) throws -> Item? { try library.items([id]).first }

    private var library: Library {
        get throws {
            let library: Library = try openLibrary ?? Library(folder)
            openLibrary = library
            return library
        }
    }
}
