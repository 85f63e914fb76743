import CLinux
import Glibc

/// Unix sockets, by which two Shelf processes talk.
extension Descriptor {
    /// Replaces whatever is at the path. Only the owner can connect.
    package static func listen(at path: Path) throws(Failure) -> Descriptor {
        try path.remove()
        let (listener, code) = try socket(at: path) { bind($0, $1, $2) }
        guard code == 0, path.withCString({ chmod($0, 0o600) }) == 0, Glibc.listen(listener.number, 16) == 0 else {
            throw Failure("listen at \(path)", errno: code == 0 ? errno : code)
        }
        return listener
    }

    /// Nil if nothing is listening.
    package static func connect(to path: Path) -> Descriptor? {
        guard let (connection, code) = try? socket(at: path, { Glibc.connect($0, $1, $2) }) else { return nil }
        return code == 0 ? connection : nil
    }

    package func accept() -> Descriptor? {
        let accepted = shelf_accept(number)
        return accepted < 0 ? nil : Descriptor(owning: accepted, name: "a socket")
    }

    private static func socket(at path: Path, _ attach: (Int32, UnsafePointer<sockaddr>, socklen_t) -> Int32)
        throws(Failure)
        -> (socket: Descriptor, errno: Int32)
    {
        // An address holds about 100 bytes, so the folder is named through a descriptor, however long its path.
        let folder = try Descriptor(path.parent, flags: O_RDONLY | O_DIRECTORY)
        var address = sockaddr_un()
        address.sun_family = sa_family_t(AF_UNIX)
        withUnsafeMutableBytes(of: &address.sun_path) { room in
            room.copyBytes(from: "/proc/self/fd/\(folder.number)/\(path.name)".utf8.prefix(room.count - 1))
        }
        let number = Glibc.socket(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        guard number >= 0 else { throw Failure("make a socket", errno: errno) }
        let code: Int32 = withExtendedLifetime(folder) {
            withUnsafePointer(to: address) { pointer in
                pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                    attach(number, $0, socklen_t(MemoryLayout<sockaddr_un>.size)) == 0 ? 0 : errno
                }
            }
        }
        return (Descriptor(owning: number, name: path.description), code)
    }
}
