import CLinux
import Glibc
import Support
import Synchronization
import TextTools

/// Puts the terminal back as it was found when Shelf is ended or suspended, and notes when it must be drawn again.
enum TerminalModes {
    // Written before the handlers are installed, and only read by them.
    nonisolated(unsafe) private static var original: termios = termios()
    private static let isGuarding: Atomic<Bool> = Atomic(false)
    private static let resized: Atomic<Bool> = Atomic(false)
    private static let resumed: Atomic<Bool> = Atomic(false)
    /// Whether the alternate screen is showing.
    static let isFullScreen: Atomic<Bool> = Atomic(false)

    static func guardAgainstSignals() {
        guard !isGuarding.exchange(true, ordering: .relaxed), tcgetattr(STDIN_FILENO, &original) == 0 else { return }
        shelf_handle_signal(SIGWINCH) { _ in TerminalModes.resized.store(true, ordering: .relaxed) }
        shelf_handle_signal(SIGTSTP) { _ in
            TerminalModes.restore()
            raise(SIGSTOP)
            TerminalModes.resumed.store(true, ordering: .relaxed)
        }
        Termination.lastAct = { TerminalModes.restore() }
    }

    /// Each is true once after it has happened.
    static func takeResize() -> Bool { resized.exchange(false, ordering: .relaxed) }
    static func takeResume() -> Bool { resumed.exchange(false, ordering: .relaxed) }

    /// Turns local modes such as `ECHO` off, until `restoreModes`.
    static func turnOff(_ flags: Int32) {
        ICULibrary.loadNow()
        guardAgainstSignals()
        var modes = original
        modes.c_lflag &= ~tcflag_t(flags)
        tcsetattr(STDIN_FILENO, TCSANOW, &modes)
    }

    static func restoreModes() { tcsetattr(STDIN_FILENO, TCSANOW, &original) }

    /// Runs in a signal handler, so it allocates nothing.
    private static func restore() {
        let sequence: StaticString =
            isFullScreen.load(ordering: .relaxed) ? "\u{1B}[?2004l\u{1B}[?25h\u{1B}[?1049l" : "\u{1B}[?2004l"
        _ = write(STDERR_FILENO, sequence.utf8Start, sequence.utf8CodeUnitCount)
        restoreModes()
    }
}
