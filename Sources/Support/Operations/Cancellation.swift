import Glibc
import Synchronization

/// Stops one operation, and no other. Whoever starts the operation makes the token, and any thread may cancel it.
///
/// While the token governs a thread, every wait and long loop there looks at it, down to SQLite and libcurl:
///
///     try cancellation.govern { try Digest.of(file: path) }
package final class Cancellation: Sendable {
    private static let threadKey: pthread_key_t = {
        var key = pthread_key_t()
        pthread_key_create(&key, nil)
        return key
    }()

    private let wasCancelled: Atomic<Bool> = Atomic(false)
    private let followsControlC: Bool
    private let isAbandoned: (@Sendable () -> Bool)?
    private let pressesIgnored: Atomic<Int> = Atomic(ControlC.pressCount)

    /// - Parameters:
    ///   - byControlC: Whether Ctrl-C from now on cancels it too, as do SIGTERM and SIGHUP.
    ///   - isAbandoned: Whether whoever asked for the work has gone.
    package init(byControlC: Bool = false, when isAbandoned: (@Sendable () -> Bool)? = nil) {
        followsControlC = byControlC
        self.isAbandoned = isAbandoned
    }

    package var isCancelled: Bool {
        if wasCancelled.load(ordering: .relaxed) || isAbandoned?() == true { return true }
        return followsControlC
            && (Termination.isRequested || ControlC.pressCount != pressesIgnored.load(ordering: .relaxed))
    }

    package func cancel() { wasCancelled.store(true, ordering: .relaxed) }

    /// For a Ctrl-C that was meant for something smaller than the operation, such as its pager.
    package func ignoreControlCSoFar() { pressesIgnored.store(ControlC.pressCount, ordering: .relaxed) }

    /// Runs `work` with this as the thread's token.
    package func govern<Result>(_ work: () throws -> Result) rethrows -> Result {
        let outer = pthread_getspecific(Self.threadKey)
        pthread_setspecific(Self.threadKey, Unmanaged.passUnretained(self).toOpaque())
        defer { withExtendedLifetime(self) { _ = pthread_setspecific(Self.threadKey, outer) } }
        return try work()
    }
}

/// What the work itself asks.
extension Cancellation {
    /// The token that governs this thread. A new thread has none, so it outlives the operation that started it.
    package static var current: Cancellation? {
        pthread_getspecific(threadKey).map { Unmanaged<Cancellation>.fromOpaque($0).takeUnretainedValue() }
    }

    package static var isRequested: Bool { current?.isCancelled == true }

    package static func check() throws(Failure) {
        if isRequested { throw .cancelled }
    }

    /// Runs `work` to its end, to keep what a cancelled operation has achieved.
    package static func shielding<Result>(_ work: () throws -> Result) rethrows -> Result {
        try Cancellation().govern(work)
    }

    /// Sleeps, unless the operation is cancelled first.
    package static func sleep(seconds: Double) throws(Failure) {
        let deadline = Deadline(in: seconds)
        while !deadline.hasPassed {
            try check()
            _ = Descriptor.ready(among: [], within: min(deadline.remaining, 0.1))
        }
    }
}
