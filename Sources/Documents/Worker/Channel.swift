import Glibc
import Support

/// One end of a socket pair that carries messages, each after four bytes of length.
final class Channel {
    private static let headerSize: Int = 4
    private static let longestMessage: Int = 64 << 20
    /// In bytes. It lets a worker go on while the other end is busy. The system may grant less.
    private static let sendingRoom: Int32 = 2 << 20

    let socket: Descriptor
    private var received: [UInt8] = []

    init(_ socket: Descriptor) {
        self.socket = socket
        var room: Int32 = Self.sendingRoom
        setsockopt(socket.number, SOL_SOCKET, SO_SNDBUF, &room, socklen_t(MemoryLayout<Int32>.size))
    }

    /// A closed other end is no error here, and raises no SIGPIPE: the next `receive` finds it.
    func send(_ message: Message) {
        var rest = (withUnsafeBytes(of: UInt32(clamping: message.bytes.count), Array.init) + message.bytes)[...]
        while !rest.isEmpty {
            let sent = rest.withUnsafeBytes { Glibc.send(socket.number, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL)) }
            if sent < 0 && errno != EINTR { return }
            rest = rest.dropFirst(max(0, sent))
        }
    }

    /// Waits for some bytes and gives the messages that they complete. Nil when the other end is gone or broken.
    func receive() -> [Message]? {
        guard let chunk = try? socket.read(), !chunk.isEmpty else { return nil }
        received += chunk
        var messages: [Message] = []
        var rest = received[...]
        while rest.count >= Self.headerSize {
            let length = Int(rest.withUnsafeBytes { $0.loadUnaligned(as: UInt32.self) })
            guard length <= Self.longestMessage else { return nil }
            guard rest.count >= Self.headerSize + length else { break }
            messages.append(Message(bytes: Array(rest.dropFirst(Self.headerSize).prefix(length))))
            rest = rest.dropFirst(Self.headerSize + length)
        }
        if !messages.isEmpty { received = Array(rest) }
        return messages
    }
}
