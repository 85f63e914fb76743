import CLinux
import Glibc
import Synchronization

/// Counts SIGINT, so that it cancels the tokens that follow it and does not end the process.
package enum ControlC {
    private static let presses: Atomic<Int> = Atomic(0)

    static var pressCount: Int { presses.load(ordering: .relaxed) }

    /// Also turns a closed pipe and an oversized file into errors that can be handled, instead of fatal signals.
    package static func install() {
        // A signal handler must not be the first to touch a lazy global.
        _ = pressCount
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
        shelf_handle_signal(SIGINT) { _ in ControlC.presses.wrappingAdd(1, ordering: .relaxed) }
    }
}
