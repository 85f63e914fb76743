import Importing
import LibraryStore
import Model
import Search
import Support

package struct IndexResult {
    package let bookCount: Int
    package let pageCount: Int
    package let problems: [Problem]
    /// Files that are missing.
    package let unavailable: [Path]
    /// Books whose text an older version extracted, and that were not read again.
    package let outdatedCount: Int
    package let wasInterrupted: Bool

    package var isComplete: Bool { problems.isEmpty && !wasInterrupted }
}

/// Keeping the text of pages, and its index, up to date.
package struct IndexingUseCases {
    let session: Session

    /// Takes in files that have changed, mends damage, drops what is no longer needed, and indexes what is waiting.
    /// - Parameters:
    ///   - fromNothing: Extract every page again.
    ///   - retrying: Also try the files that failed before.
    ///   - refreshing: Also read again the books whose text an older version extracted.
    package func update(fromNothing: Bool, retrying: Bool, refreshing: Bool = false) throws -> IndexResult {
        let library = try session.library
        session.watcher?.stop()
        if fromNothing { try session.index.discard() }
        let refreshed = try session.operation.withProgress {
            try Importer(library: library, progress: $0).refreshChangedFiles()
        }
        for notice in refreshed.notices { session.operation.report(.notice(notice)) }
        let report = try withIndexer { index, indexer, progress in
            try index.verify()
            try indexer.prune()
            return try indexer.run(retrying: retrying, refreshing: refreshing, progress: progress)
        }
        return IndexResult(
            bookCount: report.bookCount, pageCount: report.pageCount, problems: refreshed.problems + report.problems,
            unavailable: report.unavailable, outdatedCount: report.outdatedCount, wasInterrupted: report.wasInterrupted)
    }

    /// - Parameter hash: The one file to index, instead of all.
    func indexWaitingFiles(only hash: String? = nil) throws -> Indexer.Report {
        guard try !session.library.bookFiles().isEmpty else { return Indexer.Report() }
        return try withIndexer { _, indexer, progress in try indexer.run(only: hash, progress: progress) }
    }

    /// For a book that has just got its file. The book is kept by now, so a failure here is only a warning, and
    /// Ctrl-C stops only the indexing.
    func indexPages(of item: Item) {
        guard let hash = item.book?.file?.hash else { return }
        do {
            let report = try indexWaitingFiles(only: hash)
            if report.wasInterrupted { session.operation.cancellation.ignoreControlCSoFar() }
            session.operation.report(.problems(report.problems))
            let scans = try session.scans.waiting(addedAfter: .max, orWith: [hash])
            if let advice = scans.scanAdvice { session.operation.report(.hint(advice)) }
        } catch {
            session.operation.report(.warning(Failure(error)))
        }
    }

    private func withIndexer(_ work: (PageIndex, Indexer, Progress.Handler) throws -> Indexer.Report) throws
        -> Indexer.Report
    {
        let operation = session.operation
        let library = try session.library
        func announceRepair() { operation.report(.notice("The page index was damaged, so it is being made again.")) }
        let report = try session.index.repairing(onRepair: announceRepair) { index in
            try operation.withProgress { try work(index, Indexer(library: library, index: index), $0) }
        }
        if report.wasInterrupted {
            operation.report(.notice("Stopped. The pages done so far are kept, and `index` carries on."))
        }
        return report
    }
}
