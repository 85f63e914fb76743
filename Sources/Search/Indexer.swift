import Documents
import LibraryStore
import Model
import Support
import TextTools

/// Brings the page index up to date, on every core. Whatever stops it, the pages done so far are kept.
package struct Indexer {
    package struct Report {
        package var pageCount: Int = 0
        package var bookCount: Int = 0
        /// PDFs that poppler could not finish. They are not tried again until they change.
        package var problems: [Problem] = []
        /// PDFs that are missing, or have changed since they were imported.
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

    /// The PDFs that are waiting to be indexed. A locked one never is: its text would be stored unprotected.
    package static func pending(in library: Library, documents: [String: PageIndex.Document], retrying: Bool = false)
        throws
        -> [ItemFile]
    {
        try library.bookFiles().map(\.file).uniqued(by: \.hash).filter { file in
            guard let document = file.hash.flatMap({ documents[$0] }) else { return file.pageCount != nil }
            return !document.isComplete && (retrying || document.failure == nil)
        }
    }

    /// - Parameter retrying: Also try the PDFs that failed before.
    package func run(only hash: String? = nil, retrying: Bool = false, progress: Progress.Handler = { _ in }) throws
        -> Report
    {
        var report = Report()
        var documents: [Int] = []
        var jobs: [DocumentPool.Job] = []
        let pending = try Self.pending(in: library, documents: index.documents(), retrying: retrying).filter {
            hash == nil || $0.hash == hash
        }
        guard !pending.isEmpty else { return report }
        try index.database.transaction {
            for file in pending {
                guard let hash = file.hash, try library.isIntact(file) else {
                    report.unavailable.append(file.path)
                    continue
                }
                let (id, missing) = try index.register(hash: hash, pageCount: file.pageCount ?? 0)
                documents.append(id)
                jobs.append(DocumentPool.Job(source: DocumentSource(file.path), pages: missing))
            }
        }
        try extract(jobs, into: documents, report: &report, progress: progress)
        return report
    }

    /// Drops the text of PDFs that no book has and that no undo could bring back.
    package func prune() throws {
        let current = Set(try library.bookFiles().compactMap(\.file.hash))
        let unused = try index.documents().filter { !current.contains($0.key) }
        guard !unused.isEmpty else { return }
        let undoable = try library.undoable(amongHashes: Set(unused.keys))
        for (hash, document) in unused where !undoable.contains(hash) { try index.remove(document) }
    }

    private func extract(
        _ jobs: [DocumentPool.Job], into documents: [Int], report: inout Report, progress: Progress.Handler
    )
        throws
    {
        let total = jobs.flatMap(\.pages).reduce(0) { $0 + $1.count }
        var batch: [(document: Int, page: Page)] = []
        var nextCommit = Deadline(in: Self.secondsPerCommit)
        var reached: Set<Int> = []
        do {
            try pool.extract(jobs) { job, result in
                switch result {
                case .success(let page):
                    batch.append((documents[job], page))
                    reached.insert(job)
                    report.pageCount += 1
                case .failure(let failure) where failure.kind == .notFound || failure.kind == .file:
                    report.unavailable.append(jobs[job].source.path)
                case .failure(let failure):
                    try index.markFailed(documents[job], because: failure.reason)
                    report.problems.append(Problem(source: jobs[job].source.path.description, failure))
                }
                let detail = "\(report.pageCount.grouped) of \(total.grouped)"
                progress(Progress("Indexing pages", done: report.pageCount, of: total, detail: detail))
                guard batch.count >= Self.pagesPerCommit || nextCommit.hasPassed else { return }
                try index.store(batch)
                batch = []
                nextCommit = Deadline(in: Self.secondsPerCommit)
            }
        } catch let failure as Failure where failure.kind == .cancelled {
            Cancellation.current?.ignoreControlCSoFar()
            report.wasInterrupted = true
        }
        try index.store(batch)
        report.bookCount = reached.count
    }
}
