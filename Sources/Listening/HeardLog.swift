import LibraryStore
import Model
import Support
import TextTools

/// Writes heard songs from the player's thread, which must not stall while an import holds the library.
final class HeardLog {
    private static let secondsBetweenTries: Double = 2

    private let folder: LibraryFolder
    private let announce: (String) -> Void
    private var library: Library?
    private var nextTry: Deadline = Deadline(in: HeardLog.secondsBetweenTries)
    /// So that a lasting fault is told once.
    private var toldReason: String?

    init(folder: LibraryFolder, announce: @escaping (String) -> Void) {
        self.folder = folder
        self.announce = announce
    }

    func add(_ song: SongName, on station: String) {
        do {
            let library: Library = try self.library ?? Library(folder)
            self.library = library
            try library.changeWhenFree(.heard(HeardSong(artist: song.artist, title: song.title, station: station)))
            toldReason = nil
        } catch {
            tell(Failure(error).during("add \(song.title.quoted) to `heard`"))
        }
    }

    /// Now and then, saves what had to wait.
    func flush() {
        guard nextTry.hasPassed else { return }
        nextTry = Deadline(in: Self.secondsBetweenTries)
        do { try library?.catchUp() } catch {
            let failure: Failure = Failure(error).during("add songs to `heard`")
            if failure.reason != toldReason { tell(failure) }
        }
    }

    private func tell(_ failure: Failure) {
        toldReason = failure.reason
        announce(failure.description)
    }
}
