import CLinux
import Glibc

/// An open file, pipe or socket. It is closed once, and is never inherited by accident.
///
/// Threads may share one, provided that none closes it while another uses it.
package final class Descriptor: @unchecked Sendable {
    package static let standardInput: Descriptor = Descriptor(owning: STDIN_FILENO, name: "standard input")
    package static let standardOutput: Descriptor = Descriptor(owning: STDOUT_FILENO, name: "standard output")
    package static let standardError: Descriptor = Descriptor(owning: STDERR_FILENO, name: "standard error")

    /// Thrown by `write` when the reader has gone.
    package struct Closed: Error {}

    package private(set) var number: Int32
    private let name: String

    package init(owning number: Int32, name: String) {
        self.number = number
        self.name = name
    }

    package convenience init(_ path: Path, flags: Int32, permissions: mode_t = 0o666) throws(Failure) {
        let number = path.withCString { open($0, flags | O_CLOEXEC, permissions) }
        guard number >= 0 else { throw Failure("\(flags & O_ACCMODE == 0 ? "read" : "write") \(path)", errno: errno) }
        self.init(owning: number, name: path.description)
    }

    deinit { close() }

    package static func pipe() throws(Failure) -> (reading: Descriptor, writing: Descriptor) {
        var ends: [Int32] = [-1, -1]
        guard shelf_pipe(&ends) == 0 else { throw Failure("make a pipe", errno: errno) }
        return (Descriptor(owning: ends[0], name: "a pipe"), Descriptor(owning: ends[1], name: "a pipe"))
    }

    package static func socketPair() throws(Failure) -> (Descriptor, Descriptor) {
        var ends: [Int32] = [-1, -1]
        guard socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0 else {
            throw Failure("make a socket", errno: errno)
        }
        return (Descriptor(owning: ends[0], name: "a socket"), Descriptor(owning: ends[1], name: "a socket"))
    }

    /// Waits until any of `descriptors` can be read or has ended, and gives their positions.
    /// The result is empty after `seconds`, or when a signal arrives.
    /// - Parameter borrowed: One more, which a C library owns.
    package static func ready(among descriptors: [Descriptor], or borrowed: Int32? = nil, within seconds: Double?)
        -> [Int]
    {
        var watched: [pollfd] = (descriptors.map(\.number) + [borrowed ?? -1]).map {
            pollfd(fd: $0, events: Int16(POLLIN), revents: 0)
        }
        let milliseconds: Int32 = seconds.map { Int32((min(max($0, 0), 86_400) * 1000).rounded(.up)) } ?? -1
        guard poll(&watched, nfds_t(watched.count), milliseconds) > 0 else { return [] }
        return watched.indices.filter { watched[$0].revents != 0 }
    }

    package var isTerminal: Bool { isatty(number) == 1 }

    package func isReady(within seconds: Double?) -> Bool { !Self.ready(among: [self], within: seconds).isEmpty }

    /// What is there to read, waiting for at least one byte. Empty at the end.
    package func read(upTo count: Int = 65_536) throws(Failure) -> [UInt8] {
        while true {
            var code: Int32 = 0
            let bytes = [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
                let received = Glibc.read(number, buffer.baseAddress, count)
                if received < 0 { code = errno }
                filled = max(0, received)
            }
            switch code {
            case 0, ECONNRESET: return bytes
            case EINTR: try Cancellation.check()
            case EAGAIN: _ = isReady(within: nil)
            default: throw Failure("read \(name)", errno: code)
            }
        }
    }

    /// Everything up to the end, refusing more than `limit`.
    package func readToEnd(limit: SizeLimit, expecting size: Int = 0) throws(Failure) -> [UInt8] {
        try limit.check(size, reading: name)
        var bytes: [UInt8] = []
        bytes.reserveCapacity(size)
        while true {
            // Little more room than is expected, since fresh memory costs more than reading a small file.
            let isAsExpected: Bool = size > 0 && bytes.count <= size
            let chunk = try read(upTo: min(1 << 18, isAsExpected ? size - bytes.count + 1 : .max))
            if chunk.isEmpty { return bytes }
            try limit.check(bytes.count + chunk.count, reading: name)
            try Cancellation.check()
            bytes += chunk
        }
    }

    package func write(_ text: String) throws {
        var text = text
        try text.withUTF8 { try write(UnsafeRawBufferPointer($0)) }
    }

    package func write(_ bytes: [UInt8]) throws { try bytes.withUnsafeBytes { try write($0) } }

    package func write(_ bytes: UnsafeRawBufferPointer) throws {
        guard let start = bytes.baseAddress else { return }
        var offset = 0
        while offset < bytes.count {
            let written = Glibc.write(number, start + offset, bytes.count - offset)
            if written >= 0 {
                offset += written
            } else if errno == EPIPE || errno == ECONNRESET {
                throw Closed()
            } else if errno == EAGAIN {
                var watched = pollfd(fd: number, events: Int16(POLLOUT), revents: 0)
                poll(&watched, 1, -1)
            } else if errno != EINTR {
                throw Failure("write \(name)", errno: errno)
            }
            // A reader that has stopped reading must not keep the process from ending.
            if offset < bytes.count && Termination.isRequested { throw Failure.cancelled }
        }
    }

    /// Returns once what was written is on the disk.
    package func synchronize() throws(Failure) {
        guard fsync(number) == 0 || errno == EINVAL else { throw Failure("write \(name)", errno: errno) }
    }

    /// Takes the file's lock if it is free. It is given up on closing, and when the process dies.
    /// On a disk that has no locks it counts as free, or nothing could be done there.
    package func lockIfFree() -> Bool { shelf_lock_without_waiting(number) == 0 || errno != EWOULDBLOCK }

    /// Any number may hold it at once, and `lockIfFree` fails while one does.
    package func shareLockIfFree() -> Bool { shelf_share_lock_without_waiting(number) == 0 }

    package func close() {
        if number >= 0 { Glibc.close(number) }
        number = -1
    }
}
