import Glibc
import Support

/// The tracks that a listener has received. A file gets its name only once its hash has been checked.
final class TrackCache {
    private struct Arrival {
        let part: Path
        let descriptor: Descriptor
        var missing: Set<Int>
        /// Until then, more parts are expected without asking.
        var retryDeadline: Deadline = Deadline(in: 0)
    }

    static let sizeLimit: Int = 256 << 20
    private static let mostAttempts: Int = 3

    private let folder: Path
    private let limit: Int
    private var arrivals: [TrackFile: Arrival] = [:]
    private var checked: Set<TrackFile> = []
    private var failures: [TrackFile: Int] = [:]
    private var wanted: [TrackFile] = []

    init(in folder: Path, limit: Int = TrackCache.sizeLimit) throws {
        self.folder = folder
        self.limit = limit
        try folder.createFolder()
    }

    deinit { for arrival in arrivals.values { try? arrival.part.remove() } }

    /// The files whose parts are awaited.
    var awaited: Set<TrackFile> { Set(arrivals.keys) }

    /// What to ask the DJ for: the files of which nothing has come for a while.
    var wants: [Presence.Want] {
        wanted.compactMap { file in
            guard let arrival = arrivals[file], arrival.retryDeadline.hasPassed else { return nil }
            return Presence.Want(hash: file.hash, firstChunk: arrival.missing.min() ?? 0)
        }
    }

    func path(of file: TrackFile) -> Path? { checked.contains(file) ? folder.appending(file.hash) : nil }

    func isUnwanted(_ file: TrackFile) -> Bool { !wanted.contains(file) }

    func hasGivenUp(on file: TrackFile) -> Bool { failures[file, default: 0] >= Self.mostAttempts }

    /// Makes room for these files, the most urgent first, and stops waiting for any others.
    func want(_ files: [TrackFile]) {
        guard files != wanted else { return }
        wanted = files
        for file in arrivals.keys where !files.contains(file) { try? arrivals.removeValue(forKey: file)?.part.remove() }
        checked.formIntersection(files)
        failures = failures.filter { files.contains($0.key) }
        makeRoom()
        for file in files where arrivals[file] == nil && !checked.contains(file) {
            let kept = folder.appending(file.hash)
            if kept.status?.size == file.size && (try? Digest.of(file: kept)) == file.hash {
                checked.insert(file)
            } else {
                begin(file)
            }
        }
    }

    /// Returns whether the part was one that was missing.
    @discardableResult
    func receive(_ bytes: [UInt8], chunk number: Int, of hash: String) -> Bool {
        guard let file = arrivals.keys.first(where: { $0.hash == hash }), var arrival = arrivals[file],
            arrival.missing.contains(number),
            bytes.count == min(Wire.chunkSize, file.size - number * Wire.chunkSize)
        else { return false }
        let isWritten =
            pwrite(arrival.descriptor.number, bytes, bytes.count, off_t(number * Wire.chunkSize)) == bytes.count
        arrival.missing.remove(number)
        arrival.retryDeadline = Deadline(in: 1)
        arrivals[file] = arrival
        guard arrival.missing.isEmpty || !isWritten else { return true }
        arrivals[file] = nil
        if (try? Digest.of(file: arrival.part)) == hash, (try? arrival.part.move(to: folder.appending(hash))) != nil {
            checked.insert(file)
        } else {
            try? arrival.part.remove()
            failures[file, default: 0] += 1
            if !hasGivenUp(on: file) { begin(file) }
        }
        return true
    }

    private func begin(_ file: TrackFile) {
        let part = folder.appending(file.hash + ".part")
        guard let descriptor = try? Descriptor(part, flags: O_WRONLY | O_CREAT | O_TRUNC) else {
            failures[file] = Self.mostAttempts
            return
        }
        arrivals[file] = Arrival(part: part, descriptor: descriptor, missing: Set(0..<file.chunkCount))
    }

    /// Deletes the oldest of the files that are not wanted.
    private func makeRoom() {
        var room = limit - wanted.reduce(0) { $0 + $1.size }
        let others = ((try? folder.children()) ?? []).filter { path in !wanted.contains { $0.hash == path.stem } }
        let files: [(path: Path, status: FileStatus)] = others.compactMap { path in path.status.map { (path, $0) } }
        for (path, status) in files.sorted(by: { $0.status.modified > $1.status.modified }) {
            room -= status.size
            if room < 0 { try? path.remove() }
        }
    }
}
