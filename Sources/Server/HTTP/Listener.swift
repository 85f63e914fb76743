import Glibc
import Support

/// A TCP socket that takes connections. It is IPv4, since an IPv6 address is often open to the whole internet.
struct Listener {
    let socket: Descriptor
    let port: Int

    /// - Parameter port: 0 takes a free one.
    init(port: Int, onEveryNetwork: Bool) throws(Failure) {
        let kind: UInt32 = SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue
        let number: Int32 = Glibc.socket(AF_INET, Int32(kind), 0)
        socket = Descriptor(owning: number, name: "the server's socket")
        var yes: Int32 = 1
        setsockopt(number, SOL_SOCKET, SO_REUSEADDR, &yes, socklen_t(MemoryLayout<Int32>.size))
        var address: sockaddr_in = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_port = UInt16(clamping: port).bigEndian
        address.sin_addr.s_addr = (onEveryNetwork ? INADDR_ANY : INADDR_LOOPBACK).bigEndian
        var length: socklen_t = socklen_t(MemoryLayout<sockaddr_in>.size)
        let code: Int32 = withUnsafeMutablePointer(to: &address) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(number, $0, length) == 0 && listen(number, SOMAXCONN) == 0 && getsockname(number, $0, &length) == 0
                    ? 0 : errno
            }
        }
        guard code == 0 else {
            throw Failure(
                .network, "serve on port \(port)",
                because: code == EADDRINUSE
                    ? "another program has it, perhaps another Shelf" : Failure.describe(errno: code),
                remedy: "Choose another with --port, from 1024 up. `serve --port 0` takes a free one.")
        }
        self.port = Int(UInt16(bigEndian: address.sin_port))
    }
}
