import CLinux
import Glibc
import Synchronization

/// Turns SIGTERM and SIGHUP into a cancellation that cannot be ignored, so that work cleans up as it does for Ctrl-C.
/// The process then dies of that signal, as its sender expects.
package enum Termination {
    private static let tickMicroseconds: Int = 50_000
    /// Ten seconds' worth. Work that has not unwound by then is cut off.
    private static let mostTicks: Int = 200
    private static let received: Atomic<Int32> = Atomic(0)
    private static let ticks: Atomic<Int> = Atomic(0)

    /// Runs just before the process dies, perhaps in a signal handler.
    nonisolated(unsafe) package static var lastAct: (@convention(c) () -> Void)?

    package static var isRequested: Bool { received.load(ordering: .relaxed) != 0 }

    package static func install() {
        // A signal handler must not be the first to touch a lazy global.
        _ = (isRequested, ticks.load(ordering: .relaxed), lastAct)
        // What `nohup` has set to be ignored stays so.
        for number in [SIGTERM, SIGHUP] where shelf_is_ignored(number) == 0 {
            shelf_handle_signal(number) { Termination.begin($0) }
        }
        if shelf_is_ignored(SIGQUIT) == 0 { shelf_handle_signal(SIGQUIT) { Termination.die(of: $0) } }
    }

    /// Returns only if no such signal has come.
    package static func finish() {
        if isRequested { die(of: received.load(ordering: .relaxed)) }
    }

    private static func begin(_ number: Int32) {
        guard received.compareExchange(expected: 0, desired: number, ordering: .relaxed).exchanged else { return }
        // A job that is killed in the background must not be stopped for putting the terminal back.
        signal(SIGTTOU, SIG_IGN)
        // Each tick ends a blocking call, so that one that began just after the signal does not hold things up.
        shelf_handle_signal(SIGALRM) { _ in
            if Termination.ticks.wrappingAdd(1, ordering: .relaxed).newValue >= Termination.mostTicks {
                Termination.finish()
            }
        }
        shelf_repeat_alarm(tickMicroseconds)
    }

    private static func die(of number: Int32) {
        lastAct?()
        signal(number, SIG_DFL)
        raise(number)
    }
}
