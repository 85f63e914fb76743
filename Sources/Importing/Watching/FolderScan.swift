import LibraryStore
import Model
import Support

/// Compares watched folders with what was last seen in them, by sizes and times alone. It changes nothing.
package struct FolderScan {
    /// A file that has to be read.
    package struct Arrival {
        package let status: FileStatus
        /// With nothing but its path, size and time.
        package var file: WatchedFile
        /// Whether it is read again only because its book has changed.
        package var isAsBefore: Bool = false
        /// The hash of a file that had this size and time under another name.
        var likelyHash: String?

        package var path: Path { file.path }

        /// calibre keeps it open all day, and SQLite sees to it that what is read is whole.
        package var isDatabase: Bool { FolderScan.isDatabase(path) }
    }

    /// What browsers, torrent clients and SQLite write beside the file that is meant.
    private static let partialEndings: [String] = [
        ".part", ".partial", ".crdownload", ".download", ".opdownload", ".tmp", ".!qb", ".!ut", ".aria2", "~",
        "-journal", "-shm", "-wal",
    ]

    /// Moved files come first, so that a book follows its file before another can claim the old name.
    package var arrivals: [Arrival] = []
    package private(set) var absent: [(folder: WatchedFolder, presence: WatchedFolder.Presence)] = []
    /// The items of the files that are as they were.
    private(set) var settledItems: Set<Int> = []
    /// The files that are as they were, and whose books the user has removed.
    private(set) var removedCount: Int = 0
    private(set) var vanished: [Path] = []
    /// The folders that could not be read, unless that has been said before.
    private(set) var unreadable: [(folder: WatchedFile, problem: Problem)] = []

    /// - Parameters:
    ///   - afresh: Take every file for new.
    ///   - visit: Gets each folder before it is listed.
    package init(
        _ folders: [WatchedFolder], of library: Library, afresh: Bool = false,
        visit: @escaping (Path) -> Void = { _ in }
    ) throws {
        var walk: FolderWalk = FolderWalk(excluding: library.folder.path) { folder in
            visit(folder)
            return PeerLibrary.calibreDatabase(in: folder)
        }
        var present: [WatchedFolder] = []
        for folder in folders.sorted(by: { $0.path < $1.path }) {
            let presence: WatchedFolder.Presence = try library.presence(of: folder)
            if presence == .present { present.append(folder) } else { absent.append((folder, presence)) }
            if presence != .missing && !walk.hasVisited(folder.path) {
                for root in [folder.path] + EReader.hiddenFolders(in: folder.path) { try walk.enter(root) }
            }
        }
        var sightings: [Path: Library.Sighting] = try library.sightings(in: present)
        var former: [WatchedFile] = []
        for (path, status) in zip(walk.files, walk.statuses) {
            let file: WatchedFile = Self.file(at: path, status)
            let last: Library.Sighting? = sightings.removeValue(forKey: path)
            if let last, !afresh, last.file.isUnchanged(as: file), last.standing != .outOfStep,
                !(last.file.wasForbidden && path.isReadable)
            {
                settledItems.formUnion(last.file.items)
                if last.standing == .removed { removedCount += 1 }
            } else if !Self.isIgnored(path) && !Self.isAwaited(path) {
                arrivals.append(
                    Arrival(status: status, file: file, isAsBefore: last?.file.isUnchanged(as: file) == true))
                if let last { former.append(last.file) }
            }
        }
        for (folder, failure) in walk.unreadable
        where sightings.removeValue(forKey: folder.appending("")) == nil || afresh {
            let problem: Problem = Problem(source: folder.description, failure)
            var record: WatchedFile = WatchedFile(path: folder.appending(""), size: 0, modified: 0)
            record.failure = problem.message
            unreadable.append((record, problem))
        }
        let away: [WatchedFolder] = absent.map(\.folder)
        vanished = sightings.keys.filter { path in !away.contains { $0.holds(path) } }
        noteMoves(of: former + sightings.values.map(\.file))
    }

    /// Whether there is anything to write.
    package var hasNews: Bool { !(arrivals.isEmpty && vanished.isEmpty && unreadable.isEmpty) }

    package static func isIgnored(_ path: Path) -> Bool {
        let name: String = path.name.lowercased()
        return name.hasPrefix(".") || partialEndings.contains(where: name.hasSuffix)
    }

    /// Whether it is a calibre library's database or its log.
    package static func isDatabase(_ path: Path) -> Bool {
        path.name == "metadata.db" || path.name == "metadata.db-wal"
    }

    /// The same work in parts of about `size` files. Files that differ only in their extensions stay together.
    package func parts(ofAbout size: Int) -> [FolderScan] {
        var groups: [[Arrival]] = [[]]
        func name(_ path: Path) -> Path { path.parent.appending(path.stem) }
        for arrival in arrivals {
            if let group = groups.last, group.count >= size, group.last.map({ name($0.path) }) != name(arrival.path) {
                groups.append([])
            }
            groups[groups.count - 1].append(arrival)
        }
        var bare: FolderScan = self
        bare.settledItems = []
        bare.removedCount = 0
        bare.vanished = []
        bare.unreadable = []
        var parts: [FolderScan] = groups.map { group in
            var part: FolderScan = bare
            part.arrivals = group
            return part
        }
        parts[parts.count - 1].vanished = vanished
        parts[parts.count - 1].unreadable = unreadable
        return parts
    }

    /// Firefox and aria2 give a download its final name before it is whole.
    private static func isAwaited(_ path: Path) -> Bool {
        path.suffixed(".aria2").exists || (path.status?.size == 0 && path.suffixed(".part").exists)
    }

    private static func file(at path: Path, _ status: FileStatus) -> WatchedFile {
        // A database changes in its log first.
        let log: FileStatus? =
            path.bytes.last == UInt8(ascii: "b") && isDatabase(path) ? path.suffixed("-wal").status : nil
        guard let log, log.size > 0 else {
            return WatchedFile(path: path, size: status.size, modified: status.modified)
        }
        return WatchedFile(path: path, size: status.size &+ log.size, modified: max(status.modified, log.modified))
    }

    private mutating func noteMoves(of former: [WatchedFile]) {
        guard !arrivals.isEmpty else { return }
        var hashes: [[Int]: String] = [:]
        for file in former where file.hash != nil { hashes[[file.size, file.modified]] = file.hash }
        for position in arrivals.indices {
            arrivals[position].likelyHash = hashes[[arrivals[position].file.size, arrivals[position].file.modified]]
        }
        arrivals = arrivals.filter { $0.likelyHash != nil } + arrivals.filter { $0.likelyHash == nil }
    }
}
