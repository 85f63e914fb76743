import Glibc
import Support
import TextTools

/// Tells whether a file has been written whole.
///
/// It must be closed, and have stayed the same for a moment, since some programs open a file again for each part.
package struct Settling {
    private enum Writer { case open, closed, unknown }

    /// Seconds for which a file must stay the same: one that is closed; one of which that cannot be told; and one
    /// that is open, as a torrent client's are for days.
    private static let quietTimes: [Writer: Double] = [.closed: 0.7, .unknown: 5, .open: 600]
    /// Seconds for which whole files wait for others that soon will be.
    private static let longestGathering: Double = 5

    /// What events have said since the last scan, and of the files that are still waiting.
    private var writers: [Path: Writer] = [:]
    /// Since when, on the steady clock, each waiting file has had its size and time.
    private var waiting: [Path: (status: FileStatus, since: Double)] = [:]
    private var gathering: Deadline?

    package init() {}

    /// For a typed command, which does not wait.
    package static func isBeingWritten(_ arrival: FolderScan.Arrival, drives: SharedDrives) -> Bool {
        !arrival.isDatabase && isBeingWritten(arrival.path, status: arrival.status, drives: drives)
    }

    static func isBeingWritten(_ file: Path, status: FileStatus, drives: SharedDrives) -> Bool {
        age(of: file, modified: status.modified) < quietTimes[.open, default: 0] && !drives.hold(status)
            && file.isOpenForWriting == true
    }

    /// Nil if there are none.
    package static func notice(ofUnfinished files: Set<Path>) -> String? {
        let others: String = files.count > 1 ? " and \((files.count - 1).grouped) more are" : " is"
        return files.min().map { "\($0.abbreviated)\(others) still being written, and left for later." }
    }

    package mutating func note(_ event: FolderEvents.Event) {
        switch event {
        case .written(let path): writers[path] = .open
        case .finished(let path): writers[path] = .closed
        case .other: break
        case .lost: writers = [:]
        }
    }

    /// Keeps the arrivals that are whole, and returns the seconds until it is worth looking again.
    package mutating func sift(_ arrivals: inout [FolderScan.Arrival], drives: SharedDrives) -> Double? {
        let now: Double = Deadline.now
        // An empty file is mostly a name that a program has reserved.
        let files: [FolderScan.Arrival] = arrivals.filter { $0.status.size > 0 }
        let earlier: [Path: (status: FileStatus, since: Double)] = waiting
        waiting = [:]
        let waits: [Double] = files.map { file in
            let since: Double = earlier[file.path].flatMap { $0.status == file.status ? $0.since : nil } ?? now
            waiting[file.path] = (file.status, since)
            // The second serves where the file's time is in the future. A shared drive has a clock of its own.
            let age: Double = drives.hold(file.status) ? 0 : Self.age(of: file.path, modified: file.file.modified)
            let quiet: Double = max(age, now - since)
            guard quiet < Self.quietTimes[.open, default: 0] else { return 0 }
            return Self.quietTimes[writer(of: file, drives: drives), default: 0] - quiet
        }
        writers = writers.filter { waiting[$0.key] != nil }
        // Files that were copied together should arrive together.
        if let last = waits.filter({ $0 > 0 && $0 <= Self.quietTimes[.closed, default: 0] }).max() {
            let gathering: Deadline = self.gathering ?? Deadline(in: Self.longestGathering)
            self.gathering = gathering
            if !gathering.hasPassed {
                arrivals = []
                return last
            }
        }
        gathering = nil
        arrivals = zip(files, waits).filter { $0.1 <= 0 }.map(\.0)
        return waits.filter { $0 > 0 }.min()
    }

    private func writer(of arrival: FolderScan.Arrival, drives: SharedDrives) -> Writer {
        if arrival.isDatabase { return .closed }
        guard !drives.hold(arrival.status), let isOpen = arrival.path.isOpenForWriting else {
            return writers[arrival.path] ?? .unknown
        }
        return isOpen ? .open : .closed
    }

    /// Seconds since its last change. A program that copies or downloads may set the modification time far back.
    private static func age(of file: Path, modified: Int) -> Double {
        var facts: stat = stat()
        let isKnown: Bool = file.withCString { stat($0, &facts) } == 0
        let changed: Double = isKnown ? Double(facts.st_ctim.tv_sec) + Double(facts.st_ctim.tv_nsec) / 1e9 : 0
        return Timestamp.preciseNow - max(changed, Double(modified) / 1e9)
    }
}
