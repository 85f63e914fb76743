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
    func flush() { if nextTry.hasPassed { write(timeout: 0.2) } }

    /// The last chance, so it waits for a busy library.
    func finish() { write(timeout: 30) }

    private func write(timeout: Double) {
        guard !waiting.isEmpty else { return }
        do {
            let library = try self.library ?? Library(folder)
            self.library = library
            library.busyTimeout = timeout
            while let song = waiting.first {
                try library.record(song)
                waiting.removeFirst()
            }
        } catch {
            nextTry = Deadline(in: 2)
        }
    }
}
