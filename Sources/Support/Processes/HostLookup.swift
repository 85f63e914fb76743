import Glibc
import Synchronization

/// Asks for a host's addresses on a thread of its own, since `getaddrinfo` cannot be interrupted.
package final class HostLookup: Sendable {
    private let answer: Mutex<[String]?> = Mutex(nil)

    /// In numbers, the preferred one first. Empty if there are none, or if the time runs out.
    package static func addresses(of host: String, within seconds: Double) throws(Failure) -> [String] {
        let lookup = HostLookup()
        try BackgroundThread {
            let found = resolve(host)
            lookup.answer.withLock { $0 = found }
        }.detach()
        let deadline = Deadline(in: seconds)
        while !deadline.hasPassed {
            if let found = lookup.answer.withLock({ $0 }) { return found }
            try Cancellation.sleep(seconds: 0.002)
        }
        return []
    }

    private static func resolve(_ host: String) -> [String] {
        var hints = addrinfo()
        hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
        var first: UnsafeMutablePointer<addrinfo>?
        guard getaddrinfo(host, nil, &hints, &first) == 0, let first else { return [] }
        defer { freeaddrinfo(first) }
        return sequence(first: first, next: { $0.pointee.ai_next }).map(\.pointee).compactMap { entry -> String? in
            var text = [CChar](repeating: 0, count: 128)
            guard getnameinfo(entry.ai_addr, entry.ai_addrlen, &text, 128, nil, 0, NI_NUMERICHOST) == 0 else {
                return nil
            }
            return String(decoding: text.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
        }.uniqued()
    }
}
