import Glibc

package enum Network {
    /// A TCP port that nothing was using a moment ago.
    package static func freePort() throws(Failure) -> Int {
        let probe = Descriptor(
            owning: socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0), name: "a socket")
        defer { probe.close() }
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isBound = withUnsafeMutablePointer(to: &address) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(probe.number, $0, length) == 0 && getsockname(probe.number, $0, &length) == 0
            }
        }
        guard isBound else { throw Failure("find a free port", errno: errno) }
        return Int(UInt16(bigEndian: address.sin_port))
    }

    /// This machine's IPv4 address on its first network that is up.
    package static var ownAddress: String? {
        var first: UnsafeMutablePointer<ifaddrs>?
        guard getifaddrs(&first) == 0, let first else { return nil }
        defer { freeifaddrs(first) }
        for interface in sequence(first: first, next: { $0.pointee.ifa_next }).map(\.pointee) {
            guard let address = interface.ifa_addr, address.pointee.sa_family == sa_family_t(AF_INET),
                Int(interface.ifa_flags) & (IFF_RUNNING | IFF_LOOPBACK) == IFF_RUNNING
            else { continue }
            let number = address.withMemoryRebound(to: sockaddr_in.self, capacity: 1) { $0.pointee.sin_addr.s_addr }
            return withUnsafeBytes(of: number) { $0.map(String.init).joined(separator: ".") }
        }
        return nil
    }
}
