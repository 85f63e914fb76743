import Importing
import LibraryStore
import Model
import Support
import TextTools

package struct FolderState {
    package let folder: WatchedFolder
    package let presence: WatchedFolder.Presence
}

package struct WatchResult {
    /// Those that were named.
    package let followed: [WatchedFolder]
    package let imported: ImportResult
    package let all: [FolderState]
}

package struct RescanResult {
    package let imported: ImportResult
    package let all: [FolderState]
}

/// Folders that the library follows.
package struct WatchingUseCases {
    let session: Session

    package func folders() throws -> [FolderState] {
        let library: Library = try session.library
        return try Cancellation.shielding {
            try library.watchedFolders().map { FolderState(folder: $0, presence: try library.presence(of: $0)) }
        }
    }

    /// Imports the folders and follows them from now on, as one undo step.
    /// - Parameters:
    ///   - takesDocuments: A folder that takes them already goes on doing so.
    ///   - tags: Nil leaves a watched folder the ones that it has.
    package func watch(_ names: [String], takesDocuments: Bool, tags: [String]?) throws -> WatchResult {
        let known: [WatchedFolder] = try session.library.watchedFolders()
        let tags: [String]? = try tags.map {
            try Item(title: "a book", content: .book(Book()), tags: $0).validated().tags
        }
        let followed: [WatchedFolder] = try names.map(checkedFolder).uniqued(by: \.status?.identity).map { path in
            var folder: WatchedFolder = Self.folder(at: path, among: known) ?? WatchedFolder(path: path)
            folder.takesDocuments = folder.takesDocuments || takesDocuments
            folder.tags = tags ?? folder.tags
            return folder
        }
        let imported: ImportResult = try takeIn(
            followed, among: (followed + known).uniqued(by: \.path), .watch(followed))
        return WatchResult(followed: followed, imported: imported, all: try folders())
    }

    /// One undo step. The books stay. Returns the folders that were named.
    package func unwatch(_ names: [String]) throws -> [WatchedFolder] {
        let known: [WatchedFolder] = try session.library.watchedFolders()
        let leaving: [WatchedFolder] = try names.map { name in
            let path: Path = try Self.path(named: name)
            if let folder = Self.folder(at: path, among: known) { return folder }
            let outer: String? = known.first { $0.holds(path) }.map { "it is watched only as a part of \($0.path)" }
            throw Failure(
                .notFound, "unwatch \(path)", because: outer ?? "it is not a watched folder",
                remedy: "`watch` lists the watched folders.")
        }.uniqued()
        try session.library.unwatch(leaving)
        return leaving
    }

    /// Takes in what is new, changed or moved. The user has asked for it, so it is their undo step.
    package func rescan() throws -> RescanResult {
        let known: [WatchedFolder] = try session.library.watchedFolders()
        return RescanResult(imported: try takeIn(known, among: known, .rescan), all: try folders())
    }

    /// For a front end that stays open, to call at its start and after each command. From then until the session is
    /// closed, what arrives in watched folders is taken in, and told through the session's announcements.
    package func keepUp() {
        // The command that next needs the library says what is wrong with it.
        guard session.folder.isWritable, let known = try? session.libraryIfOpen?.watchedFolders() else { return }
        guard !known.isEmpty else {
            session.watcher?.stop()
            return
        }
        do {
            if session.watcher == nil { session.watcher = try FolderWatcher(of: session.folder, news: session.news) }
            try session.watcher?.keepUp()
        } catch {
            session.operation.report(.warning(Failure(error)))
        }
    }

    private func takeIn(_ scanned: [WatchedFolder], among all: [WatchedFolder], _ occasion: WatchedImport.Occasion)
        throws -> ImportResult
    {
        session.watcher?.stop()
        let library: Library = try session.library
        let isWatch: Bool = if case .watch = occasion { true } else { false }
        return try session.importing.importAndIndex(ImportRequest(sources: [])) { options, progress in
            progress(Progress("Looking at folders"))
            var scan: FolderScan = try FolderScan(scanned, of: library, afresh: isWatch)
            let drives: SharedDrives = SharedDrives()
            let unfinished: Set<Path> = Set(
                scan.arrivals.filter { Settling.isBeingWritten($0, drives: drives) }.map(\.path))
            scan.arrivals.removeAll { unfinished.contains($0.path) }
            var report: Importer.Report = try WatchedImport(
                library: library, folders: all, options: options, progress: progress
            ).run(scan, on: occasion).report
            report.notices += scan.absent.compactMap { $0.presence.remark(on: $0.folder) }
            if let notice = Settling.notice(ofUnfinished: unfinished) { report.notices.append(notice) }
            return report
        }
    }

    private func checkedFolder(_ name: String) throws -> Path {
        let path: Path = try Self.path(named: name)
        let action: String = "watch \(path)"
        guard Address(name) == nil || path.exists else {
            throw Failure(
                .invalid, "watch \(Address.withoutPassword(name))", because: "only folders can be watched",
                remedy: "`import` takes a web address.")
        }
        guard
            try Result(catching: { try path.requireStatus() }).mapError({ Failure($0).during(action) }).get().kind
                == .folder
        else {
            throw Failure(
                .invalid, action, because: "it is not a folder", remedy: "Name its folder, or take it in with `import`."
            )
        }
        do { _ = try path.children() } catch { throw error.during(action) }
        if let real = path.resolved, let own = session.folder.path.resolved,
            real == own || real.relative(to: own) != nil
        {
            throw Failure(
                .invalid, action, because: "that is where Shelf keeps the library itself",
                remedy: "Name a folder in which you keep books.")
        }
        return path
    }

    private static func path(named name: String) throws -> Path {
        guard !name.isEmpty else { throw Misuse("one of its folders is an empty name") }
        return Path(name).absolute
    }

    /// By that name or, through a link, by another.
    private static func folder(at path: Path, among known: [WatchedFolder]) -> WatchedFolder? {
        known.first { $0.path == path } ?? path.resolved.flatMap { real in known.first { $0.path.resolved == real } }
    }
}

extension CatalogueUseCases {
    package func watchedPaths() throws -> [Path] { try session.library.watchedFolders().map(\.path) }
}

extension WatchedFolder.Presence {
    func remark(on folder: WatchedFolder) -> String? {
        let name: String = folder.path.abbreviated.singleLine
        return switch self {
        case .present: nil
        case .missing: "\(name) is not there just now. Its books are kept."
        case .empty: "\(name) is empty, so its drive may not be mounted. Its books are kept."
        }
    }
}
