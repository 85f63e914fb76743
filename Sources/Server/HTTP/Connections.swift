import Glibc
import Support
import Synchronization

/// Ends the connections that hold a place without asking for anything.
/// libmicrohttpd's own timeout starts again with each byte, so a client that trickles would stay for ever.
final class Connections: Sendable {
    private struct State {
        var open: Set<Int32> = []
        /// Since when each has been expected to finish a request, or to take an answer that anyone may have.
        var awaited: [Int32: Double] = [:]

        mutating func end(_ socket: Int32) {
            shutdown(socket, Int32(SHUT_RDWR))
            forget(socket)
        }

        mutating func forget(_ socket: Int32) {
            open.remove(socket)
            awaited[socket] = nil
        }
    }

    private let limits: HTTPLimits
    private let state: Mutex<State> = Mutex(State())

    init(limits: HTTPLimits) { self.limits = limits }

    /// Past the limit, the one that has been awaited longest gives way. If all others are at work, that is this one.
    func opened(_ socket: Int32) {
        state.withLock { state in
            state.open.insert(socket)
            state.awaited[socket] = Deadline.now
            guard state.open.count > limits.connections, let oldest = state.awaited.min(by: { $0.value < $1.value })
            else { return }
            state.end(oldest.key)
        }
    }

    /// To be called before its number can be given to another.
    func closed(_ socket: Int32) { state.withLock { $0.forget(socket) } }

    func set(_ socket: Int32, isAwaited: Bool) {
        state.withLock { $0.awaited[socket] = isAwaited && $0.open.contains(socket) ? Deadline.now : nil }
    }

    func endThoseOverdue() {
        let earliest: Double = Deadline.now - Double(limits.idleSeconds)
        state.withLock { state in
            for (socket, since) in state.awaited where since < earliest { state.end(socket) }
        }
    }
}
