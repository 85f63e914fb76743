import CLinux
import Glibc
import Synchronization

/// Ctrl-C as a flag that long work looks at, so that it ends the running command and not the process.
package enum Interruption {
    private static let requested: Atomic<Bool> = Atomic(false)

    /// Also turns a closed pipe and an oversized file into errors that can be handled, instead of fatal signals.
    package static func install() {
        reset()
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
        shelf_handle_signal(SIGINT) { _ in Interruption.request() }
    }

    /// Always false on a background thread, whose work outlives the command that Ctrl-C is meant for.
    package static var isRequested: Bool { requested.load(ordering: .relaxed) && !BackgroundThread.isCurrent }

    package static func check() throws(Failure) {
        if isRequested { throw .cancelled }
    }

    package static func request() { requested.store(true, ordering: .relaxed) }
    package static func reset() { requested.store(false, ordering: .relaxed) }

    /// Sleeps, unless Ctrl-C comes first.
    package static func sleep(seconds: Double) throws(Failure) {
        let deadline = Deadline(in: seconds)
        while !deadline.hasPassed {
            try check()
            _ = Descriptor.ready(among: [], within: min(deadline.remaining, 0.1))
        }
    }
}
