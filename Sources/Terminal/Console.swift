import CLinux
import Glibc
import Support
import TextTools

/// Results go to standard output, and everything else to standard error.
package final class Console {
    package struct Size: Equatable, Sendable {
        package let columns: Int
        package let rows: Int

        package init(columns: Int, rows: Int) {
            self.columns = columns
            self.rows = rows
        }
    }

    private static let flushThreshold: Int = 1 << 15

    package let isOutputTerminal: Bool = Descriptor.standardOutput.isTerminal
    package let isErrorTerminal: Bool = Descriptor.standardError.isTerminal
    package let isInputTerminal: Bool = Descriptor.standardInput.isTerminal
    /// False on a terminal that cannot move its cursor.
    package let canDraw: Bool = Environment["TERM"] != "dumb"
    private let allowsColour: Bool = Environment["NO_COLOR"] == nil && Environment["TERM"] != "dumb"

    /// From background threads, once there are any.
    package var news: Announcements?

    private var pending: [UInt8] = []
    /// While output may still turn out too long for the screen: the rows that are left.
    private var rowsLeft: Int?
    private var pager: Pager?
    private var hasStatusLine: Bool = false
    private var capture: (width: Int, lines: [StyledText])?

    package init() {}

    /// Whether a person is there to see and to answer.
    package var isInteractive: Bool { isInputTerminal && isOutputTerminal && isErrorTerminal && capture == nil }
    package var usesColour: Bool { allowsColour && isOutputTerminal }
    var errorUsesColour: Bool { allowsColour && isErrorTerminal }

    /// The terminal's width, or nil when results go to a file or a pipe and nothing should be cut.
    package var width: Int? { capture?.width ?? (isOutputTerminal ? size.columns : nil) }

    package var size: Size {
        var window = winsize()
        let isKnown = shelf_window_size(isOutputTerminal ? STDOUT_FILENO : STDERR_FILENO, &window) == 0
        return Size(
            columns: isKnown && window.ws_col > 0 ? max(10, Int(window.ws_col)) : 80,
            rows: isKnown && window.ws_row > 0 ? max(3, Int(window.ws_row)) : 24)
    }

    /// The results and notices that `body` would have printed at that width, for a full screen to show in its own way.
    /// Meanwhile no question can be asked.
    package func capturing(width: Int, _ body: () throws -> Void) rethrows -> [StyledText] {
        let outer: (width: Int, lines: [StyledText])? = capture
        capture = (width, [])
        defer { capture = outer }
        try body()
        return capture?.lines ?? []
    }

    /// One line of a result, as it is.
    package func print(_ line: StyledText = "") throws {
        guard capture == nil else { return keep(line, hanging: 0) }
        render(line)
        try endLine(width: line.width)
    }

    /// One line of a result, in parts with spaces before each. For a long table it is quicker than joining them.
    func print(_ parts: [SpacedText]) throws {
        guard capture == nil else { return try print(parts.joined) }
        for part in parts {
            pending += repeatElement(UInt8(ascii: " "), count: part.spaces)
            render(part.text)
        }
        try endLine(width: parts.joined.width)
    }

    /// Sentences of a result, wrapped to the terminal.
    package func say(_ text: StyledText, hanging: Int = 0) throws {
        for line in text.wrapped(to: width ?? .max, hanging: hanging) { try print(line) }
    }

    /// Bytes that are safe already, such as JSON.
    package func write(_ bytes: [UInt8]) throws {
        try flush()
        try (pager?.input ?? .standardOutput).write(bytes)
    }

    package func flush() throws {
        guard !pending.isEmpty else { return }
        clearStatus()
        defer { pending.removeAll(keepingCapacity: true) }
        try (pager?.input ?? .standardOutput).write(pending)
    }

    /// Sends what `body` prints through the pager if it turns out longer than the screen.
    package func paged(_ body: () throws -> Void) throws {
        guard isInteractive, canDraw, rowsLeft == nil, pager == nil else { return try body() }
        rowsLeft = size.rows - 1
        defer {
            rowsLeft = nil
            try? flush()
            pager?.finish()
            pager = nil
        }
        // Leaving the pager early is no fault.
        do { try body() } catch is Descriptor.Closed where pager != nil {}
    }

    package func notice(_ text: StyledText, hanging: Int = 0) {
        guard capture == nil else { return keep(text, hanging: hanging) }
        if pager == nil { try? flush() }
        clearStatus()
        let lines = text.wrapped(to: isErrorTerminal ? size.columns : .max, hanging: hanging)
        try? Descriptor.standardError.write(lines.map { $0.rendered(inColour: errorUsesColour) + "\n" }.joined())
    }

    package func notice(each texts: [String]) {
        for text in texts { notice(StyledText(text)) }
    }

    package func showNews() { show(news: news?.take() ?? []) }

    func show(news lines: [String]) {
        for line in lines { notice(StyledText(line, .cyan), hanging: 2) }
    }

    /// Waits until standard input can be read, which is then true, or for news, a signal or the time.
    package func waitForInput(within seconds: Double?) -> Bool {
        Descriptor.ready(among: [.standardInput] + (news.map { [$0.signal] } ?? []), within: seconds).contains(0)
    }

    /// A quiet suggestion of what to do next.
    package func hint(_ text: String) { notice(StyledText(text, .dim)) }

    package func report(_ failure: Failure) {
        // The terminal has just echoed ^C.
        if failure.kind == .cancelled && isErrorTerminal { showStatus("") }
        for line in failure.styledLines { notice(line) }
    }

    /// A line that the next output replaces. It appears only on a terminal.
    package func showStatus(_ line: StyledText) {
        guard isErrorTerminal, canDraw, pager == nil, capture == nil else { return }
        // With room for the `^C` that the terminal echoes, which would else wrap and leave the line standing.
        let text = line.truncated(to: max(1, size.columns - 3)).rendered(inColour: errorUsesColour)
        try? Descriptor.standardError.write("\r" + text + "\u{1B}[K")
        hasStatusLine = true
    }

    package func clearStatus() {
        if hasStatusLine { try? Descriptor.standardError.write("\r\u{1B}[K") }
        hasStatusLine = false
    }

    private func render(_ text: StyledText) {
        text.render(into: &pending, inColour: usesColour, showsMarks: isOutputTerminal && canDraw)
    }

    private func endLine(width: @autoclosure () -> Int) throws {
        pending.append(UInt8(ascii: "\n"))
        if let left = rowsLeft {
            rowsLeft = left - 1 - max(0, width() - 1) / size.columns
            if left <= 0 { try startPager() }
        } else if pending.count >= Self.flushThreshold {
            try Cancellation.check()
            try flush()
        }
    }

    private func keep(_ text: StyledText, hanging: Int) {
        let lines: [StyledText] = text.wrapped(to: capture?.width ?? .max, hanging: hanging)
        capture?.lines += lines
    }

    private func startPager() throws {
        rowsLeft = nil
        clearStatus()
        pager = try Pager()
        try flush()
    }
}

extension Failure {
    package var styledLines: [StyledText] {
        description.lines.enumerated().map { StyledText(String($1), $0 == 0 && kind != .cancelled ? .red : []) }
    }
}
