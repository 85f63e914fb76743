import Glibc
import Model
import Support
import Synchronization

/// Owns the thread that follows watched folders while a front end is open.
final class FolderWatcher {
    /// What the user has been told of a lasting state, so that it is said once. It outlives a thread.
    final class Told: Sendable {
        enum Subject { case folders, failure }

        private let lines: Mutex<[Subject: [String]]> = Mutex([:])

        /// Returns those of `present` that are news, and forgets the states that have ended.
        @discardableResult
        func news(of subject: Subject, among present: [String]) -> [String] {
            let before: [String] = lines.withLock { $0.updateValue(present, forKey: subject) } ?? []
            return present.filter { !before.contains($0) }
        }
    }

    private struct Running {
        let thread: BackgroundThread
        let cancellation: Cancellation
        /// Readable once the thread has finished.
        let ending: Descriptor
    }

    /// A drive that does not answer can hold a thread for ever, and must not hold the user too.
    private static let longestWaitForEnd: Double = 2
    private static let niceness: Int32 = 5

    private let folder: LibraryFolder
    private let news: Announcements
    private let nudges: Announcements
    private let told: Told = Told()
    private var running: Running?

    init(of folder: LibraryFolder, news: Announcements) throws {
        self.folder = folder
        self.news = news
        nudges = try Announcements()
    }

    deinit { stop() }

    /// Starts the thread, or has it look whether the folders or the undo steps have changed.
    func keepUp() throws {
        guard running == nil else { return nudges.post("") }
        let cancellation: Cancellation = Cancellation()
        let (ending, end) = try Descriptor.pipe()
        let thread: BackgroundThread = try BackgroundThread { [folder, news, nudges, told] in
            // On Linux this is the thread's own, and that of the workers that it starts.
            setpriority(__priority_which_t(PRIO_PROCESS.rawValue), 0, Self.niceness)
            WatchLoop(folder: folder, news: news, nudges: nudges, told: told).run(until: cancellation)
            end.close()
        }
        running = Running(thread: thread, cancellation: cancellation, ending: ending)
    }

    /// What it was in the middle of is rolled back, and found again after the next `keepUp`.
    func stop() {
        guard let running else { return }
        self.running = nil
        running.cancellation.cancel()
        nudges.post("")
        let deadline: Deadline = Deadline(in: Self.longestWaitForEnd)
        while !deadline.hasPassed {
            if running.ending.isReady(within: deadline.remaining) { return running.thread.join() }
        }
        running.thread.detach()
    }
}
