import LibraryStore
import Model
import Support

/// Writes heard songs from the player's thread, which must not stall while an import holds the library.
final class HeardLog {
    private let folder: LibraryFolder
    private var library: Library?
    private var waiting: [HeardSong] = []
    private var nextTry: Deadline = Deadline(in: 0)

    init(folder: LibraryFolder) { self.folder = folder }

    func add(_ song: HeardSong) {
        waiting.append(song)
        flush()
    }

    /// What cannot be written now waits for a later call.
    func flush(patience: Double = 0.2) {
        guard !waiting.isEmpty, nextTry.hasPassed || patience > 1 else { return }
        do {
            let library = try self.library ?? Library(folder)
            self.library = library
            library.busyTimeout = patience
            while let song = waiting.first {
                try library.record(song)
                waiting.removeFirst()
            }
        } catch {
            nextTry = Deadline(in: 2)
        }
    }
}
