import Database
import Glibc
import Model
import Support
import TextTools

/// Keeps indexing from taking the last of a disk, which the library itself needs even to be listed.
struct IndexRoom {
    struct Shortage: Error {
        let failure: Failure
    }

    /// A fiftieth of the disk is left free, within these bounds.
    private static let reserves: ClosedRange<Int> = (1 << 20)...(16 << 20)

    /// About the most of its older words that FTS5 rewrites along with a batch.
    private static let largestMerge: Int = 4 << 20

    let folder: LibraryFolder
    let databases: [Connection]

    /// Text and words are each written twice: to a log, and from there to their file.
    /// Words that are all different take twice the room of their text.
    /// - Parameter size: In bytes.
    func require(forTextOf size: Int) throws {
        guard shortage(of: size * 6) != nil else { return }
        try emptyLogs()
        if let shortage = shortage(of: size * 6) { throw shortage }
    }

    /// It may be asked within a transaction.
    func shortage(forWordsOf size: Int) -> Shortage? { shortage(of: size * 4) }

    /// Gives back the room that the logs take.
    func emptyLogs() throws {
        for database in databases {
            // A reader in another process only keeps the log as it is, and is not worth waiting for.
            let timeout = database.busyTimeout
            database.busyTimeout = 1
            defer { database.busyTimeout = timeout }
            try database.run("PRAGMA wal_checkpoint(TRUNCATE)")
        }
    }

    private func shortage(of needed: Int) -> Shortage? {
        var disk = statvfs()
        // Some network file systems give no sizes.
        guard folder.pageIndex.parent.withCString({ statvfs($0, &disk) }) == 0, disk.f_blocks > 0 else { return nil }
        func bytes(_ blocks: UInt) -> Int { Int(min(Double(blocks) * Double(disk.f_frsize), 1e18)) }
        let free = bytes(disk.f_bavail)
        // What is in a log has yet to be copied to its file.
        let logs = [folder.catalogue, folder.pageText, folder.pageIndex].reduce(0) {
            $0 + ($1.suffixed("-wal").status?.size ?? 0)
        }
        let merge = min(folder.pageIndex.status?.size ?? 0, Self.largestMerge)
        let reserve = (bytes(disk.f_blocks) / 50).clamped(to: Self.reserves)
        guard free < needed + logs + merge + reserve else { return nil }
        return Shortage(
            failure: Failure(
                .storage, "index more pages", because: "the disk is nearly full (\(free.asSize) free)",
                remedy: "The pages done so far are kept. Free some space, and `index` carries on."))
    }
}
