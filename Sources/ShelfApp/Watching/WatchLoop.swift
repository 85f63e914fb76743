import Glibc
import Importing
import LibraryStore
import Model
import Support
import TextTools

/// The watcher's thread. An event only says that it is time to scan, so one that is lost or out of order does no harm.
final class WatchLoop {
    /// What calls for a scan although no event tells of it: a drive that is mounted, `watch`, `undo`.
    private struct Situation: Equatable {
        let folders: [WatchedFolder]
        let identities: [FileStatus.Identity?]
        let undoneSteps: [Int]
    }

    /// In seconds: between looks at the situation; for the rest of a burst of events; between scans without events.
    private static let tick: Double = 1
    private static let burst: Double = 0.15
    private static let pollInterval: Double = 30
    /// After a scan it rests so many times as long, so that a large, busy folder does not keep a core at work.
    private static let restFactor: Double = 4

    private let folder: LibraryFolder
    private let news: Announcements
    private let nudges: Announcements
    private let told: FolderWatcher.Told
    private let events: FolderEvents? = FolderEvents()
    private var settling: Settling = Settling()
    private var situation: Situation?
    /// When the next scan is due, and the earliest that it may be, on the steady clock.
    private var due: Double = .infinity
    private var restsUntil: Double = 0

    init(folder: LibraryFolder, news: Announcements, nudges: Announcements, told: FolderWatcher.Told) {
        self.folder = folder
        self.news = news
        self.nudges = nudges
        self.told = told
    }

    func run(until cancellation: Cancellation) {
        // Opening a library that has been deleted would make a new one.
        while !cancellation.isCancelled && folder.catalogue.exists {
            let session: Session = Session(folder: folder, sharesRows: false)
            do {
                try session.run(Operation(cancellation: cancellation)) { try follow(in: session) }
            } catch {
                guard !cancellation.isCancelled else { return }
                let failure: Failure = Failure(error)
                let line: String = "Watched folders have to wait. Could not \(failure.action): \(failure.reason)."
                for line in told.news(of: .failure, among: [line]) { news.post(line) }
                situation = nil
                if nudges.signal.isReady(within: Self.pollInterval) { _ = nudges.take() }
            }
        }
    }

    private func follow(in session: Session) throws {
        let library: Library = try session.library
        while true {
            _ = nudges.take()
            try Cancellation.check()
            let folders: [WatchedFolder] = try library.watchedFolders()
            let now: Situation = Situation(
                folders: folders, identities: folders.map(\.path.status?.identity),
                undoneSteps: try library.steps().filter(\.isUndone).map(\.id))
            if now != situation { schedule(in: 0) }
            situation = now
            try takeEvents()
            if Deadline.now >= max(due, restsUntil) {
                due = .infinity
                do { try scan(folders, in: session) } catch is WatchedImport.Overtaken { schedule(in: 0) }
                continue
            }
            let signals: [Descriptor] = [nudges.signal] + (events.map { [$0.signal] } ?? [])
            let wait: Double = min(Self.tick, max(due, restsUntil) - Deadline.now)
            // A copy makes an event for each block, and the kernel joins those that wait.
            if Descriptor.ready(among: signals, within: wait) == [1] { _ = nudges.signal.isReady(within: 0.02) }
        }
    }

    private func schedule(in seconds: Double) { due = min(due, Deadline.now + seconds) }

    private func takeEvents() throws {
        for event in try events?.take() ?? [] {
            switch event {
            case .written(let path) where FolderScan.isDatabase(path): schedule(in: Self.burst)
            case .written(let path):
                guard !FolderScan.isIgnored(path) else { continue }
                schedule(in: Self.pollInterval)
            case .finished(let path):
                guard !FolderScan.isIgnored(path) else { continue }
                schedule(in: Self.burst)
            case .other(let path):
                // When a download's companion goes, the download is whole.
                if !FolderScan.isIgnored(path) || path.fileExtension == "aria2" { schedule(in: Self.burst) }
            case .lost: schedule(in: Self.burst)
            }
            settling.note(event)
        }
    }

    private func scan(_ folders: [WatchedFolder], in session: Session) throws {
        // Of several shells, one works at a time, and the others then find nothing left to do.
        try folder.cache.createFolder()
        let turn: Descriptor = try Descriptor(folder.cache.appending("watch.lock"), flags: O_RDONLY | O_CREAT)
        defer { turn.close() }
        guard turn.lockIfFree() else { return schedule(in: Self.tick / 2) }
        let library: Library = try session.library
        let start: Double = Deadline.now
        var hearsAll: Bool = true
        var scan: FolderScan = try FolderScan(folders, of: library) { [events] in
            if events?.listen(to: $0) != true { hearsAll = false }
        }
        events?.dropOthers()
        restsUntil = Deadline.now + (Deadline.now - start) * Self.restFactor
        let drives: SharedDrives = SharedDrives()
        if !hearsAll || folders.compactMap(\.path.status).contains(where: drives.hold) {
            schedule(in: Self.pollInterval)
        }
        if !scan.arrivals.isEmpty {
            let held: Set<String> = try library.filesAwaitingRedo()
            try scan.arrivals.removeAll {
                try held.contains($0.path.text) && !library.isMissed($0.path, status: $0.status)
            }
        }
        if let wait = settling.sift(&scan.arrivals, drives: drives) { schedule(in: min(wait, Self.pollInterval)) }
        let states: [String] =
            scan.absent.compactMap { $0.presence.remark(on: $0.folder) } + (hearsAll ? [] : [limitRemark])
        for line in told.news(of: .folders, among: states) { news.post(line) }
        try BackgroundImport(session: session, folders: folders, news: news).run(scan)
        if scan.hasNews { told.news(of: .failure, among: []) }
    }

    private var limitRemark: String {
        let limit: String = events == nil ? "max_user_instances" : "max_user_watches"
        return
            "The system's limit fs.inotify.\(limit) is reached, so new files may take \(Int(Self.pollInterval)) seconds to arrive."
    }
}
