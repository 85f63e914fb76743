import Glibc
import Support
import TextTools

/// The whole terminal, for as long as one closure runs. However that ends, the terminal is put back.
package final class Screen {
    package enum Event: Equatable {
        case key(Key)
        /// The size has changed, or Shelf has been resumed.
        case redraw
        case news(String)

        package var isKey: Bool { if case .key = self { true } else { false } }
    }

    /// Which lines of news are events.
    package var wantsNews: (String) -> Bool = { _ in true }
    let console: Console

    private init(console: Console) { self.console = console }

    package static func take(_ console: Console, _ body: (Screen) throws -> Void) throws {
        try console.flush()
        console.clearStatus()
        let screen = Screen(console: console)
        screen.enter()
        defer { screen.leave() }
        try body(screen)
    }

    package var size: Console.Size { console.size }

    /// The rows above the status line.
    package var height: Int { size.rows - 1 }

    /// Throws `Failure.cancelled` on Ctrl-C, and when the terminal has gone.
    package func nextEvent() throws(Failure) -> Event {
        while true {
            if let event = try nextEvent(within: 0.25) { return event }
        }
    }

    /// Nil if nothing happens in that time.
    package func nextEvent(within seconds: Double) throws(Failure) -> Event? {
        try Cancellation.check()
        if let line = console.news?.take().last(where: wantsNews) { return .news(line) }
        if TerminalModes.takeResume() {
            enter()
            return .redraw
        }
        if TerminalModes.takeResize() { return .redraw }
        guard console.waitForInput(within: seconds) else { return nil }
        guard let key = try Key.read(from: .standardInput) else { throw .cancelled }
        return .key(key)
    }

    /// Replaces the screen in one write, so that it does not flicker.
    package func draw(_ lines: some Collection<StyledText>, left: String, right: String = "") throws {
        let size = size
        let status: String = statusLine(left: left, right: right, columns: size.columns)
        try console.write(rendered(lines, rows: size.rows - 1, columns: size.columns) + ("\r\n" + status).utf8)
    }

    /// The same with a status line that has styles of its own.
    package func draw(_ lines: [StyledText], status: StyledText) throws {
        let size: Console.Size = size
        var bytes: [UInt8] = rendered(lines, rows: size.rows - 1, columns: size.columns) + "\r\n".utf8
        let line: StyledText = " \(status)"
        line.fitted(to: size.columns).adding(.inverse)
            .render(into: &bytes, inColour: console.usesColour, showsMarks: true)
        try console.write(bytes)
    }

    /// The same for a screen without a status line.
    /// - Parameter picture: With the place of its first character, counted from 0. It must fit.
    package func draw(_ lines: [StyledText], picture: (thumbnail: Thumbnail, row: Int, column: Int)?) throws {
        let size: Console.Size = size
        var bytes: [UInt8] = rendered(lines, rows: size.rows, columns: size.columns)
        if let (thumbnail, top, column) = picture {
            for (row, cells) in zip(top..<max(top, size.rows), thumbnail.rows) {
                bytes += Array("\u{1B}[\(row + 1);\(column + 1)H".utf8) + cells + "\u{1B}[0m".utf8
            }
        }
        // A terminal that knows of synchronised output shows the picture together with the lines.
        try console.write("\u{1B}[?2026h".utf8 + bytes + "\u{1B}[?2026l".utf8)
    }

    /// Replaces one row, counted from 0, and leaves the others alone.
    package func draw(_ line: StyledText, atRow row: Int) throws {
        var bytes: [UInt8] = Array("\u{1B}[\(row + 1)H".utf8)
        line.fitted(to: size.columns).render(into: &bytes, inColour: console.usesColour, showsMarks: true)
        try console.write(bytes)
    }

    /// Gives the terminal back while `body` runs, for a prompt, an editor or another screen.
    package func stepAside<Result>(_ body: () throws -> Result) rethrows -> Result {
        leave()
        defer {
            try? console.flush()
            console.clearStatus()
            enter()
        }
        return try body()
    }

    /// Shows a picture until a key is pressed, and returns that key.
    package func show(picture file: Path, left: String, right: String) throws -> Key {
        _ = try console.requirePictures()
        // Erasing a line does not remove a picture of real pixels.
        let clear = Array("\u{1B}[H\u{1B}[2J".utf8)
        defer { try? console.write(clear) }
        while true {
            try console.write(clear)
            try console.draw(picture: file, rows: height - 1)
            // chafa shows the cursor when it is done.
            let status = statusLine(left: left, right: right, columns: size.columns)
            try console.write(Array("\u{1B}[?25l\u{1B}[\(size.rows)H\(status)".utf8))
            var event = try nextEvent()
            while case .news = event { event = try nextEvent() }
            if case .key(let key) = event { return key }
        }
    }

    private func rendered(_ lines: some Collection<StyledText>, rows: Int, columns: Int) -> [UInt8] {
        var bytes: [UInt8] = Array("\u{1B}[H".utf8)
        var rest = lines.makeIterator()
        for row in 0..<rows {
            bytes += (row == 0 ? "\u{1B}[2K" : "\r\n\u{1B}[2K").utf8
            rest.next()?.truncated(to: columns).render(into: &bytes, inColour: console.usesColour, showsMarks: true)
        }
        return bytes
    }

    private func statusLine(left: String, right: String, columns: Int) -> String {
        let ending = right.isEmpty ? " " : "  \(right) ".truncated(to: columns)
        let room = columns - ending.displayWidth
        return "\u{1B}[7m\((" " + left.singleLine).truncated(to: room).padded(to: room))\(ending.sanitized)\u{1B}[0m"
    }

    private func enter() {
        TerminalModes.turnOff(ECHO | ICANON)
        TerminalModes.isFullScreen.store(true, ordering: .relaxed)
        try? Descriptor.standardOutput.write("\u{1B}[?1049h\u{1B}[?25l\u{1B}[?2004h")
    }

    private func leave() {
        try? Descriptor.standardOutput.write("\u{1B}[0m\r\u{1B}[2K\u{1B}[?2004l\u{1B}[?25h\u{1B}[?1049l")
        TerminalModes.isFullScreen.store(false, ordering: .relaxed)
        TerminalModes.restoreModes()
    }
}
