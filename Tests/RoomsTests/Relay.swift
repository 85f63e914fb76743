import Glibc
import Support
import Synchronization
import TestSupport

/// A link to a broker on loopback that, like a very slow one, stops delivering on a connection after so many bytes.
final class Relay: Sendable {
    private final class Shared: Sendable {
        let mustStop = Atomic(false)
        let allowance = Atomic(0)
        let connections = Atomic(0)
        let isHolding = Atomic(false)
    }

    let port: UInt16
    private let shared = Shared()
    private let thread: BackgroundThread

    init(to target: UInt16, allowance: Int) throws {
        port = try Loopback.freePort()
        let listener = Descriptor(
            owning: socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0), name: "a socket")
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_port = port.bigEndian
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        let isBound = withUnsafePointer(to: address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(listener.number, $0, socklen_t(MemoryLayout<sockaddr_in>.size)) == 0
            }
        }
        guard isBound, listen(listener.number, 8) == 0 else { throw Failure("listen", errno: errno) }
        shared.allowance.store(allowance, ordering: .relaxed)
        thread = try BackgroundThread { [shared] in Relay.serve(listener, target: target, shared: shared) }
    }

    deinit {
        shared.mustStop.store(true, ordering: .relaxed)
        thread.join()
    }

    var address: String { "mqtt://127.0.0.1:\(port)" }
    var openConnections: Int { shared.connections.load(ordering: .relaxed) }
    var isHolding: Bool { shared.isHolding.load(ordering: .relaxed) }

    func release() { shared.allowance.store(.max, ordering: .relaxed) }

    private static func serve(_ listener: Descriptor, target: UInt16, shared: Shared) {
        var links: [(near: Descriptor, far: Descriptor, delivered: Int)] = []
        func pass(from source: Descriptor, to destination: Descriptor) -> Int? {
            guard source.isReady(within: 0) else { return 0 }
            guard let bytes = try? source.read(), !bytes.isEmpty, (try? destination.write(bytes)) != nil else {
                return nil
            }
            return bytes.count
        }
        while !shared.mustStop.load(ordering: .relaxed) {
            let allowance = shared.allowance.load(ordering: .relaxed)
            let flowing = links.filter { $0.delivered < allowance }
            _ = Descriptor.ready(among: [listener] + links.map(\.near) + flowing.map(\.far), within: 0.05)
            if listener.isReady(within: 0), let near = listener.accept(), let far = try? Loopback.connect(to: target) {
                links.append((near, far, 0))
            }
            links = links.compactMap { link in
                guard pass(from: link.near, to: link.far) != nil else { return nil }
                guard link.delivered < allowance else { return link }
                return pass(from: link.far, to: link.near).map { (link.near, link.far, link.delivered + $0) }
            }
            shared.connections.store(links.count, ordering: .relaxed)
            shared.isHolding.store(links.contains { $0.delivered >= allowance }, ordering: .relaxed)
        }
    }
}
