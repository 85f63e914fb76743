import Foundation
import Support

/// A value that a test shares with a stand-in's threads.
package final class StandInState<Value: Sendable>: @unchecked Sendable {
    private let lock: NSLock = NSLock()
    private var stored: Value

    package init(_ value: Value) { stored = value }

    package var value: Value { update { $0 } }

    @discardableResult
    package func update<Result>(_ change: (inout Value) -> Result) -> Result { lock.withLock { change(&stored) } }
}

/// An HTTP/1.1 server on a free loopback port, which runs as long as a test holds it.
///
///     let server = try StandInServer { request in request.path == "/a" ? .text("A") : .redirect(to: "/a") }
package final class StandInServer: Sendable {
    package typealias Handler = @Sendable (Request) -> Response

    /// `http://127.0.0.1:PORT`
    package let url: String
    private let log: StandInState<[Request]> = StandInState([])
    private let listener: Descriptor
    /// Shutting it down wakes every thread.
    private let running: Descriptor

    package init(handler: @escaping Handler) throws {
        let number = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        listener = Descriptor(owning: number, name: "a stand-in")
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isListening = withUnsafeMutablePointer(to: &address) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(number, $0, length) == 0 && listen(number, 64) == 0 && getsockname(number, $0, &length) == 0
            }
        }
        guard isListening else { throw Failure("start a stand-in server", errno: errno) }
        url = "http://127.0.0.1:\(UInt16(bigEndian: address.sin_port))"
        let (running, stopped) = try Descriptor.socketPair()
        self.running = running
        Thread.detachNewThread { [listener, log] in
            while !Descriptor.ready(among: [stopped, listener], within: nil).contains(0) {
                let number = accept(listener.number, nil, nil)
                guard number >= 0 else { continue }
                _ = fcntl(number, F_SETFD, FD_CLOEXEC)
                let connection = Connection(client: Descriptor(owning: number, name: "a client"), stopped: stopped)
                Thread.detachNewThread {
                    guard let request = connection.readRequest() else { return }
                    log.update { $0.append(request) }
                    connection.deliver(handler(request))
                }
            }
        }
    }

    deinit { stop() }

    /// Every request so far, oldest first.
    package var requests: [Request] { log.value }

    /// From now on connections are refused.
    package func stop() {
        shutdown(running.number, Int32(SHUT_RDWR))
        shutdown(listener.number, Int32(SHUT_RDWR))
    }
}

private struct Connection {
    let client: Descriptor
    let stopped: Descriptor

    func readRequest() -> StandInServer.Request? {
        var head: [UInt8] = []
        while head.suffix(4) != [13, 10, 13, 10] {
            guard let bytes = receive() else { return nil }
            head += bytes
        }
        return StandInServer.Request(head: String(decoding: head, as: UTF8.self))
    }

    func deliver(_ response: StandInServer.Response) {
        defer { shutdown(client.number, Int32(SHUT_RDWR)) }
        let fields = response.headers.map { "\($0): \($1)\r\n" }.joined()
        let head = "HTTP/1.1 \(response.status) Stand-in\r\nConnection: close\r\n\(fields)"
        let sizedHead = Array("\(head)Content-Length: \(response.body.count)\r\n\r\n".utf8)
        switch response.delivery {
        case .whole: transmit(sizedHead + response.body)
        case .cut(let count): transmit(sizedHead + response.body.prefix(count))
        case .stalled(let count):
            transmit(sizedHead + response.body.prefix(count))
            while receive() != nil {}
        case .endless:
            transmit(Array("\(head)\r\n".utf8))
            while !stopped.isReady(within: 0) && transmit(response.body) {}
        case .silent: while receive() != nil {}
        case .unsized: transmit(Array("\(head)\r\n".utf8) + response.body)
        case .tunnel(let port):
            guard let far = try? Loopback.connect(to: port), transmit(Array("HTTP/1.1 200 OK\r\n\r\n".utf8)) else {
                return
            }
            relay(to: far)
        }
    }

    private func relay(to far: Descriptor) {
        let ends: [Descriptor] = [stopped, client, far]
        while true {
            for side in Descriptor.ready(among: ends, within: nil) {
                guard side > 0, let bytes = (try? ends[side].read())?.nonEmpty,
                    (try? ends[3 - side].write(bytes)) != nil
                else { return }
            }
        }
    }

    /// Nil once the client has left or the server has stopped.
    private func receive() -> [UInt8]? {
        while true {
            let ready = Descriptor.ready(among: [stopped, client], within: nil)
            if !ready.isEmpty { return ready.contains(0) ? nil : (try? client.read())?.nonEmpty }
        }
    }

    @discardableResult
    private func transmit(_ bytes: [UInt8]) -> Bool {
        var rest = bytes[...]
        while !rest.isEmpty {
            let count = rest.withUnsafeBytes { send(client.number, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL)) }
            guard count > 0 || errno == EINTR else { return false }
            rest = rest.dropFirst(max(0, count))
        }
        return true
    }
}
