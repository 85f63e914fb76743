import Glibc
import Support

/// The real executable on a terminal of its own, driven by keys.
package final class PseudoTerminal {
    package struct NotSeen: Error {
        let expected: String
        let instead: String
    }

    private static let timeout = 60.0

    package let process: ChildProcess
    /// All that was printed, escape sequences included.
    package private(set) var transcript: [UInt8] = []
    private let master: Descriptor
    private let shelf: ShelfProgram
    private var seen = 0

    package init(_ shelf: ShelfProgram, _ arguments: [String] = [], columns: UInt16 = 80, rows: UInt16 = 24) throws {
        self.shelf = shelf
        master = try Descriptor(Path("/dev/ptmx"), flags: O_RDWR | O_NOCTTY)
        var number: Int32 = 0
        _ = ioctl(master.number, Request.unlock, &number)
        _ = ioctl(master.number, Request.number, &number)
        var size = winsize(ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0)
        _ = ioctl(master.number, UInt(TIOCSWINSZ), &size)
        let terminal = try Descriptor(Path("/dev/pts/\(number)"), flags: O_RDWR | O_NOCTTY)
        // setsid makes it the controlling terminal, so that Ctrl-C is a signal.
        process = try ChildProcess(
            Environment.program(named: "setsid") ?? Path("setsid"), ["--ctty", Project.executable.text] + arguments,
            descriptors: [0: terminal, 1: terminal, 2: terminal], environment: shelf.environment, inForeground: true)
    }

    /// The shell, waiting at its first prompt.
    package static func shell(_ shelf: ShelfProgram, columns: UInt16 = 80) throws -> PseudoTerminal {
        let terminal = try PseudoTerminal(shelf, columns: columns)
        try terminal.expect("shelf> ")
        return terminal
    }

    /// Whether keys are echoed and lines are buffered, as a shell expects to find the terminal.
    package var isInNormalMode: Bool {
        var modes = termios()
        return tcgetattr(master.number, &modes) == 0
            && modes.c_lflag & tcflag_t(ECHO | ICANON) == tcflag_t(ECHO | ICANON)
    }

    package func type(_ keys: String) throws { try master.write(keys) }

    package func resize(columns: UInt16, rows: UInt16) {
        var size = winsize(ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0)
        _ = ioctl(master.number, UInt(TIOCSWINSZ), &size)
    }

    /// Waits for `text`, and returns what was printed up to its end, without escape sequences.
    @discardableResult
    package func expect(_ text: String) throws -> String {
        let deadline = Deadline(in: Self.timeout)
        while true {
            let (visible, offsets) = Self.visible(transcript[seen...])
            if let found = visible.firstRange(of: Array(text.utf8)) {
                seen = offsets[found.upperBound - 1] + 1
                return String(decoding: visible[..<found.upperBound], as: UTF8.self)
            }
            guard !deadline.hasPassed, receive(within: deadline.remaining) else {
                throw NotSeen(expected: text, instead: String(decoding: visible, as: UTF8.self))
            }
        }
    }

    /// Waits for the next whole screen of `browse`, and returns its text.
    package func nextFrame() throws -> String {
        let deadline = Deadline(in: Self.timeout)
        let (opening, closing) = (Array("\u{1B}[?2026h".utf8), Array("\u{1B}[?2026l".utf8))
        while true {
            if let start = transcript[seen...].firstRange(of: opening)?.upperBound,
                let end = transcript[start...].firstRange(of: closing)
            {
                seen = end.upperBound
                return String(decoding: Self.visible(transcript[start..<end.lowerBound]).bytes, as: UTF8.self)
            }
            guard !deadline.hasPassed, receive(within: deadline.remaining) else {
                let last = Self.visible(transcript.suffix(8000)).bytes
                throw NotSeen(expected: "another screen", instead: String(decoding: last, as: UTF8.self))
            }
        }
    }

    /// Types a command at the prompt, and returns what it printed.
    @discardableResult
    package func run(_ command: String) throws -> String {
        try type(command + "\r")
        try expect("\n")
        return String(try expect("shelf> ").dropLast("shelf> ".count))
    }

    /// Waits until the program has closed the terminal.
    @discardableResult
    package func finish() -> ChildProcess.Ending {
        let deadline = Deadline(in: Self.timeout)
        while !deadline.hasPassed && receive(within: deadline.remaining) {}
        if deadline.hasPassed { process.stop() }
        return process.wait()
    }

    /// False once the terminal is closed.
    private func receive(within seconds: Double) -> Bool {
        guard master.isReady(within: seconds) else { return true }
        guard let bytes = try? master.read(), !bytes.isEmpty else { return false }
        transcript += bytes
        return true
    }

    private static func visible(_ bytes: ArraySlice<UInt8>) -> (bytes: [UInt8], offsets: [Int]) {
        var offsets: [Int] = []
        var escape: Int?
        for (offset, byte) in zip(bytes.indices, bytes) {
            if let start = escape {
                if byte >= 0x40 && !(offset == start + 1 && byte == UInt8(ascii: "[")) { escape = nil }
            } else if byte == 0x1B {
                escape = offset
            } else if byte != 0x0D {
                offsets.append(offset)
            }
        }
        return (offsets.map { bytes[$0] }, offsets)
    }

    /// TIOCSPTLCK and TIOCGPTN, which Swift cannot import.
    private enum Request {
        static let unlock: UInt = 0x4004_5431
        static let number: UInt = 0x8004_5430
    }
}
