import Documents
import LibraryStore
import Model
import Support
import TextStore
import TextTools

/// Brings the page index up to date, on every core. Whatever stops it, the pages done so far are kept.
package struct Indexer {
    package struct Report {
        package var pageCount: Int = 0
        package var bookCount: Int = 0
        /// Files whose text could not all be extracted. They are not tried again until they change.
        package var problems: [Problem] = []
        /// Files that are missing, or have changed since they were imported.
        package var unavailable: [Path] = []
        package var wasInterrupted: Bool = false
        /// Set if it stopped because the disk is nearly full. It is among the problems too.
        package var shortage: Failure?
        /// Books whose text an older version extracted. It serves until they are refreshed.
        package var outdatedCount: Int = 0
        /// The hashes of the files that this run found to be scans.
        package var scans: Set<String> = []

        package init() {}
    }

    /// Their old text goes before the new is read, so few are refreshed at a time.
    private static let booksPerRefresh: Int = 8

    private let library: Library
    private let index: PageIndex
    private let pool: DocumentPool

    package init(library: Library, index: PageIndex, pool: DocumentPool = DocumentPool()) {
        self.library = library
        self.index = index
        self.pool = pool
    }

    /// The files that are waiting to be indexed. A locked one never is: its text would be stored unprotected.
    package static func pending(
        among files: [ItemFile], documents: [String: PageIndex.Document], retrying: Bool = false
    ) -> [ItemFile] {
        files.uniqued(by: \.hash).filter { file in
            guard let document = file.hash.flatMap({ documents[$0] }) else { return file.pageCount != nil }
            return !document.isComplete && (retrying || document.failure == nil)
        }
    }

    /// - Parameters:
    ///   - hash: The one file to index, instead of all.
    ///   - retrying: Also try the files that failed before.
    ///   - refreshing: Also read again the files whose text an older version extracted.
    package func run(
        only hash: String? = nil, retrying: Bool = false, refreshing: Bool = false,
        progress: Progress.Handler = { _ in }
    ) throws -> Report {
        if let refusal = index.text.refusal { throw refusal }
        let run = IndexRun(index: index, pool: pool)
        do {
            let stored = try index.text.documents()
            let files = try library.bookFiles().map(\.file)
            let outdated = Self.outdated(among: files, documents: stored)
            let stale = refreshing ? outdated.filter { hash == nil || $0.hash == hash } : []
            let staleHashes = Set(stale.map(\.hash))
            run.report.outdatedCount = outdated.count - stale.count
            try run.addMissingWords(of: stored.values.filter { hash == nil || $0.hash == hash }, progress)
            let pending = Self.pending(among: files, documents: stored, retrying: retrying)
                .filter { (hash == nil || $0.hash == hash) && !staleHashes.contains($0.hash) }
            let waiting = try available(pending, in: run)
            let refreshed = try available(stale, in: run)
            run.expect(pages: refreshed.reduce(0) { $0 + ($1.pageCount ?? 0) })
            try extract(waiting, in: run, progress)
            for files in refreshed.chunks(of: Self.booksPerRefresh) {
                let old = files.compactMap { $0.hash.flatMap { stored[$0] } }
                // Text that there is no room to replace is better kept.
                try index.room.require(forTextOf: old.reduce(0) { try $0 + index.text.size(of: $1.id) })
                for document in old { try index.remove(document) }
                run.expect(pages: -files.reduce(0) { $0 + ($1.pageCount ?? 0) })
                try extract(Array(files), in: run, progress)
            }
            try index.catchUp(withRecognisedTextIn: library)
            run.report.scans = try index.survey(files, for: library)
            // Worked out now, so that the first search need not.
            _ = try index.owners(in: library)
        } catch let failure as Failure where failure.kind == .cancelled {
            run.report.wasInterrupted = true
        } catch let shortage as IndexRoom.Shortage {
            run.stop(for: shortage)
        }
        return try run.finish()
    }

    /// Drops the text of files that no book has and that no undo could bring back.
    package func prune() throws {
        if let refusal = index.text.refusal { throw refusal }
        let current = Set(try library.bookFiles().compactMap(\.file.hash))
        let unused = try index.text.documents().filter { !current.contains($0.key) }
        guard !unused.isEmpty else { return }
        let undoable = try library.undoable(amongHashes: Set(unused.keys))
        for (hash, document) in unused where !undoable.contains(hash) { try index.remove(document) }
    }

    /// The text of a file that changed meanwhile may be partly another's, so it is not kept under the old hash.
    private func extract(_ files: [ItemFile], in run: IndexRun, _ progress: Progress.Handler) throws {
        try run.extract(register(files), progress)
        for file in try files.filter({ try $0.path.exists && !library.isIntact($0) }) {
            if let document = try file.hash.flatMap(index.text.document) { try index.remove(document) }
            let failure = Failure(
                .file, "index \(file.path)", because: "it changed while it was being read",
                remedy: "`index` reads it again.")
            run.report.problems.append(Problem(source: file.path.description, failure))
        }
    }

    private static func outdated(among files: [ItemFile], documents: [String: PageIndex.Document]) -> [ItemFile] {
        files.uniqued(by: \.hash).filter { file in
            guard let document = file.hash.flatMap({ documents[$0] }) else { return false }
            return document.extractor < DocumentFormats.extractorVersion(for: file.format) ?? 0
        }
    }

    private func available(_ files: [ItemFile], in run: IndexRun) throws -> [ItemFile] {
        try files.filter { file in
            guard file.hash != nil, DocumentFormats.canRead(file.format) else { return false }
            if try library.isIntact(file) { return true }
            run.report.unavailable.append(file.path)
            return false
        }
    }

    private func register(_ files: [ItemFile]) throws -> [IndexRun.Job] {
        let wanted: [(hash: String, extractor: Int, file: ItemFile)] = files.compactMap { file in
            guard let hash = file.hash, let version = DocumentFormats.extractorVersion(for: file.format) else {
                return nil
            }
            return (hash, version, file)
        }
        guard !wanted.isEmpty else { return [] }
        try index.room.require(forTextOf: wanted.count * 100)
        let registrations = try index.text.transaction {
            try wanted.map {
                try index.text.register(hash: $0.hash, pageCount: $0.file.pageCount ?? 0, extractor: $0.extractor)
            }
        }
        return try index.database.transaction {
            try zip(wanted, registrations).map { wanted, registered in
                try index.register(registered.id, hash: wanted.hash, extractor: wanted.extractor)
                try index.markIfComplete(registered.id)
                let source = DocumentSource(wanted.file.path, format: wanted.file.format)
                return (registered.id, DocumentPool.Job(source: source, pages: registered.missingPages))
            }
        }
    }
}
