import Synchronization

/// News from background threads, which the main thread shows when that disturbs nothing.
package final class Announcements: Sendable {
    /// Readable while there is news, so that it can be waited for together with the keyboard.
    package let signal: Descriptor
    private let writing: Descriptor
    private let waiting: Mutex<[String]> = Mutex([])

    package init() throws(Failure) { (signal, writing) = try Descriptor.pipe() }

    package func post(_ line: String) {
        waiting.withLock { lines in
            if lines.isEmpty { wake() }
            // Nobody wants a day's worth of news after leaving a pager open.
            lines = lines.suffix(19) + [line]
        }
    }

    /// Ends a wait on `signal` without any news.
    package func wake() { try? writing.write([1]) }

    package func take() -> [String] {
        waiting.withLock { lines in
            if signal.isReady(within: 0) { _ = try? signal.read() }
            defer { lines = [] }
            return lines
        }
    }
}
