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

        package init() {}
    }

    private static let pagesPerCommit: Int = 500
    private static let secondsPerCommit: Double = 1

    private let library: Library
    private let index: PageIndex
    private let pool: DocumentPool

    package init(library: Library, index: PageIndex, pool: DocumentPool = DocumentPool()) {
        self.library = library
        self.index = index
        self.pool = pool
    }

    /// The files that are waiting to be indexed. A locked one never is: its text would be stored unprotected.
    package static func pending(in library: Library, documents: [String: PageIndex.Document], retrying: Bool = false)
        throws -> [ItemFile]
    {
        try library.bookFiles().map(\.file).uniqued(by: \.hash).filter { file in
            guard let document = file.hash.flatMap({ documents[$0] }) else { return file.pageCount != nil }
            return isOutdated(document, for: file) || (!document.isComplete && (retrying || document.failure == nil))
        }
    }

    /// - Parameters:
    ///   - hash: The one file to index, instead of all.
    ///   - retrying: Also try the files that failed before.
    package func run(only hash: String? = nil, retrying: Bool = false, progress: Progress.Handler = { _ in }) throws
        -> Report
    {
        if let refusal = index.text.refusal { throw refusal }
        var run = Run()
        do {
            let stored = try index.text.documents()
            try addMissingWords(of: stored.values.filter { hash == nil || $0.hash == hash }, to: &run, progress)
            let pending = try Self.pending(in: library, documents: stored, retrying: retrying)
            let jobs = try register(pending.filter { hash == nil || $0.hash == hash }, stored: stored, in: &run)
            try extract(jobs, in: &run, progress)
        } catch let failure as Failure where failure.kind == .cancelled {
            run.report.wasInterrupted = true
        }
        try Cancellation.shielding { try index.store(run.batch) }
        run.report.bookCount = run.reached.count
        return run.report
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

    private struct Run {
        var report: Report = Report()
        /// Pages that have been extracted and not yet stored.
        var batch: [(document: Int, page: Page)] = []
        var reached: Set<Int> = []
    }

    private typealias Job = (document: Int, work: DocumentPool.Job)

    private static func isOutdated(_ document: PageIndex.Document, for file: ItemFile) -> Bool {
        document.extractor < DocumentFormats.extractorVersion(for: file.format) ?? 0
    }

    /// From stored text, so it needs no book's file.
    private func addMissingWords(of stored: [PageIndex.Document], to run: inout Run, _ progress: Progress.Handler)
        throws
    {
        let indexed = try index.documents()
        let behind = stored.filter { indexed[$0.hash]?.id != $0.id || indexed[$0.hash]?.isComplete != true }
        for (number, document) in behind.sorted(by: { $0.id < $1.id }).enumerated() {
            try Cancellation.check()
            let count = try index.catchUp(with: document)
            guard count > 0 else { continue }
            run.report.pageCount += count
            run.reached.insert(document.id)
            progress(Progress("Indexing words", done: number + 1, of: behind.count))
        }
    }

    private func register(_ files: [ItemFile], stored: [String: PageIndex.Document], in run: inout Run) throws -> [Job]
    {
        var available: [(hash: String, extractor: Int, file: ItemFile)] = []
        for file in files {
            guard let hash = file.hash, let extractor = DocumentFormats.extractorVersion(for: file.format) else {
                continue
            }
            guard try library.isIntact(file) else {
                run.report.unavailable.append(file.path)
                continue
            }
            if let old = stored[hash], Self.isOutdated(old, for: file) { try index.remove(old) }
            available.append((hash, extractor, file))
        }
        guard !available.isEmpty else { return [] }
        let registrations = try index.text.transaction {
            try available.map {
                try index.text.register(hash: $0.hash, pageCount: $0.file.pageCount ?? 0, extractor: $0.extractor)
            }
        }
        return try index.database.transaction {
            try zip(available, registrations).map { wanted, registered in
                try index.register(registered.id, hash: wanted.hash, extractor: wanted.extractor)
                try index.markIfComplete(registered.id)
                let source = DocumentSource(wanted.file.path, format: wanted.file.format)
                return (registered.id, DocumentPool.Job(source: source, pages: registered.missingPages))
            }
        }
    }

    private func extract(_ jobs: [Job], in run: inout Run, _ progress: Progress.Handler) throws {
        guard !jobs.isEmpty else { return }
        let total = run.report.pageCount + jobs.flatMap(\.work.pages).reduce(0) { $0 + $1.count }
        var nextCommit = Deadline(in: Self.secondsPerCommit)
        try pool.extract(jobs.map(\.work)) { number, result in
            let (document, work) = jobs[number]
            switch result {
            case .success(let page):
                run.batch.append((document, page))
                run.reached.insert(document)
                run.report.pageCount += 1
            case .failure(let failure) where failure.kind == .notFound || failure.kind == .file:
                run.report.unavailable.append(work.source.path)
            case .failure(let failure):
                try index.text.markFailed(document, because: failure.reason)
                run.report.problems.append(Problem(source: work.source.path.description, failure))
            }
            let done = run.report.pageCount
            progress(Progress("Indexing pages", done: done, of: total, detail: "\(done.grouped) of \(total.grouped)"))
            guard run.batch.count >= Self.pagesPerCommit || nextCommit.hasPassed else { return }
            try index.store(run.batch)
            run.batch = []
            nextCommit = Deadline(in: Self.secondsPerCommit)
        }
    }
}
