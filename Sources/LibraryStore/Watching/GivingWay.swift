import Glibc
import Model
import Support
import Synchronization

/// Work in the background lets every other writer go first, in this process or another.
///
/// A writer shares the lock of one file while it waits and writes. A transaction in the background that finds the lock
/// shared is rolled back, and tried again later.
extension Library {
    /// Asks, without the cost of a system call each time, whether a writer is waiting.
    private final class Lookout: Sendable {
        /// A transaction as short as this is better finished.
        private static let grace: Double = 0.1
        private static let interval: Double = 0.01

        private let lock: Path
        private let state: Mutex<(next: Deadline, hasSeen: Bool)> = Mutex((Deadline(in: Lookout.grace), false))

        init(lock: Path) { self.lock = lock }

        var hasSeenWriter: Bool {
            state.withLock { state in
                if !state.hasSeen && state.next.hasPassed {
                    state = (Deadline(in: Self.interval), Library.isShared(lock))
                }
                return state.hasSeen
            }
        }
    }

    /// Runs `change`, which must be one transaction, as often as it takes.
    package func givingWay<Result>(_ change: () throws -> Result) throws -> Result {
        try folder.cache.createFolder()
        try Descriptor(writersLock, flags: O_RDONLY | O_CREAT).close()
        isGivingWay = true
        defer { isGivingWay = false }
        // Otherwise it is waited for inside the transaction.
        try backUpForToday()
        while true {
            while Self.isShared(writersLock) { try Cancellation.sleep(seconds: 0.05) }
            let outer: Cancellation? = Cancellation.current
            let lookout: Lookout = Lookout(lock: writersLock)
            do {
                return try Cancellation(when: { outer?.isCancelled == true || lookout.hasSeenWriter }).govern(change)
            } catch let failure as Failure where failure.kind == .cancelled {
                try Cancellation.check()
                // One command is often followed by another.
                try Cancellation.sleep(seconds: 0.5)
            }
        }
    }

    /// To be held for the length of a write. Nil where nothing has ever worked in the background.
    func claimRightOfWay() -> Descriptor? {
        guard !isGivingWay, !database.isInTransaction, let lock = try? Descriptor(writersLock, flags: O_RDONLY)
        else { return nil }
        // A lookout holds it alone, for an instant.
        for _ in 0..<20 {
            if lock.shareLockIfFree() { break }
            usleep(500)
        }
        return lock
    }

    private var writersLock: Path { folder.cache.appending("writers.lock") }

    private static func isShared(_ lock: Path) -> Bool {
        guard let file = try? Descriptor(lock, flags: O_RDONLY) else { return false }
        defer { file.close() }
        return !file.lockIfFree()
    }
}
