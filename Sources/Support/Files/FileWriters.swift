import Glibc

extension Path {
    /// F_SETSIG and F_SETLEASE, which Swift cannot import.
    private static let setSignal: Int32 = 10
    private static let setLease: Int32 = 1024

    package var isReadable: Bool { withCString { access($0, R_OK) == 0 } }

    /// Whether any program has the file open for writing, which is when the kernel refuses a lease for reading.
    /// Nil for a file of another user's. On a shared drive the answer means nothing.
    package var isOpenForWriting: Bool? {
        guard let file = try? Descriptor(self, flags: O_RDONLY | O_NONBLOCK) else { return nil }
        defer { file.close() }
        // A writer that came before the close would be announced by SIGIO, which is fatal. This signal is ignored.
        guard fcntl(file.number, Self.setSignal, SIGURG) == 0 else { return nil }
        if fcntl(file.number, Self.setLease, Int32(F_RDLCK)) == 0 { return false }
        return errno == EAGAIN ? true : nil
    }
}

/// The mounted drives that others can change without this kernel hearing of it: those on a network, and FUSE's.
package struct SharedDrives {
    private static let types: [String] = ["nfs", "cifs", "smb", "9p", "ceph", "afs", "fuse.", "virtiofs", "vboxsf"]

    private let devices: Set<UInt64>

    package init() {
        let table: [UInt8] = (try? Path("/proc/self/mountinfo").read(limit: .list)) ?? []
        devices = Set(String(decoding: table, as: UTF8.self).split(separator: "\n").compactMap(Self.device))
    }

    package func hold(_ status: FileStatus) -> Bool { devices.contains(status.identity.device) }

    /// A line is like `36 35 0:52 / /media/books rw - nfs4 host:/books rw`.
    private static func device(ifShared line: Substring) -> UInt64? {
        let fields: [Substring] = line.split(separator: " ")
        let numbers: [UInt64] = (fields[safe: 2] ?? "").split(separator: ":").compactMap { UInt64($0) }
        guard let type = fields.drop(while: { $0 != "-" }).dropFirst().first, types.contains(where: type.hasPrefix),
            let major = numbers.first, let minor = numbers[safe: 1]
        else { return nil }
        return (major & 0xFFF) << 8 | (minor & 0xFF) | (minor >> 8) << 20
    }
}
