import Glibc
import Support

/// Sends the player's answers. A long one, such as the queue, waits here while its reader does not read, so that a
/// suspended command never holds up the next song.
struct Answers {
    private static let timeLimit: Double = 30
    /// How long a reader that keeps up may take to make room.
    private static let patienceInMilliseconds: Int32 = 20

    private var waiting: [(socket: Descriptor, rest: ArraySlice<UInt8>, deadline: Deadline)] = []

    var isEmpty: Bool { waiting.isEmpty }

    mutating func send(_ answer: JSON, to socket: Descriptor) {
        guard let rest = Self.send(Array((answer.text + "\n").utf8)[...], to: socket) else { return }
        waiting.append((socket, rest, Deadline(in: Self.timeLimit)))
    }

    mutating func goOn() {
        waiting = waiting.compactMap { socket, rest, deadline in
            deadline.hasPassed ? nil : Self.send(rest, to: socket).map { (socket, $0, deadline) }
        }
    }

    /// Returns what is left. That is nil once all is sent, or the reader has gone.
    private static func send(_ bytes: ArraySlice<UInt8>, to socket: Descriptor) -> ArraySlice<UInt8>? {
        var rest: ArraySlice<UInt8> = bytes
        while !rest.isEmpty {
            var watched = pollfd(fd: socket.number, events: Int16(POLLOUT), revents: 0)
            guard poll(&watched, 1, patienceInMilliseconds) > 0 else { return rest }
            let count: Int = rest.withUnsafeBytes {
                Glibc.send(socket.number, $0.baseAddress, $0.count, Int32(MSG_DONTWAIT | MSG_NOSIGNAL))
            }
            guard count > 0 else { return errno == EAGAIN || errno == EINTR ? rest : nil }
            rest = rest.dropFirst(count)
        }
        return nil
    }
}
