import Glibc
import Model
import Support
import Synchronization

/// The thread that plays for a library. It takes requests on a socket, from this process and others alike, and ends
/// when nothing is left to play.
final class PlayerHost: Sendable {
    struct Setup: Sendable {
        let folder: LibraryFolder
        let options: [String]
        let volume: Int
        let news: Announcements
        let openRoom: RoomSession.Opener
        /// Whether mpv is started before the first request has come.
        var startsAhead: Bool = false
    }

    /// What the thread shares with the one that started it.
    private final class Flags: Sendable {
        let mustStop: Atomic<Bool> = Atomic(false)
        let hasEnded: Atomic<Bool> = Atomic(false)
        let hasFailed: Atomic<Bool> = Atomic(false)
    }

    private let thread: BackgroundThread
    private let flags: Flags = Flags()
    private let wake: Descriptor

    /// Nil if another process is the host.
    init?(_ setup: Setup) throws(Failure) {
        try setup.folder.playerSocket.parent.createFolder(permissions: 0o700)
        let lock = try Descriptor(
            setup.folder.playerSocket.suffixed(".lock"), flags: O_WRONLY | O_CREAT, permissions: 0o600)
        guard lock.lockIfFree() else { return nil }
        let listener = try Descriptor.listen(at: setup.folder.playerSocket)
        let (woken, wake) = try Descriptor.pipe()
        self.wake = wake
        thread = try BackgroundThread { [flags] in
            let succeeded = PlayerLoop(setup, listener: listener, woken: woken).run {
                flags.mustStop.load(ordering: .acquiring)
            }
            try? setup.folder.playerSocket.remove()
            listener.close()
            lock.close()
            flags.hasFailed.store(!succeeded, ordering: .releasing)
            flags.hasEnded.store(true, ordering: .releasing)
            setup.news.wake()
        }
    }

    deinit {
        flags.mustStop.store(true, ordering: .releasing)
        try? wake.write([1])
        thread.join()
    }

    var hasEnded: Bool { flags.hasEnded.load(ordering: .acquiring) }
    var hasFailed: Bool { flags.hasFailed.load(ordering: .acquiring) }
}

extension LibraryFolder {
    var playerSocket: Path { path.appending("run/player") }
}
