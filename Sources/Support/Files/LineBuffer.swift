/// Cuts a stream of bytes into lines, however the bytes arrive.
package struct LineBuffer: Sendable {
    private var bytes: [UInt8] = []
    private var start: Int = 0
    private var searched: Int = 0

    package init() {}

    /// Bytes that are not yet part of a line that was taken.
    package var pendingCount: Int { bytes.count - start }

    package mutating func add(_ chunk: [UInt8]) {
        bytes.removeFirst(start)
        searched -= start
        start = 0
        bytes += chunk
    }

    /// The next whole line, without its line feed.
    package mutating func takeLine() -> [UInt8]? {
        guard let end = bytes[searched...].firstIndex(of: UInt8(ascii: "\n")) else {
            searched = bytes.count
            return nil
        }
        defer {
            start = end + 1
            searched = end + 1
        }
        return Array(bytes[start..<end])
    }

    package mutating func takeRest() -> [UInt8] {
        defer { self = LineBuffer() }
        return Array(bytes[start...])
    }
}
