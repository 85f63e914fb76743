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
