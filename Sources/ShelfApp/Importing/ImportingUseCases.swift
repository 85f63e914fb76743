import Formats
import Importing
import LibraryStore
import Model
import Search
import Support
import TextTools

package struct ImportRequest {
    /// Files, folders and web addresses.
    package let sources: [String]
    /// For every item, whatever its source says.
    package var tags: [String] = []
    package var copiesFiles: Bool = false
    /// Whether text, Markdown and HTML files are books.
    package var takesDocuments: Bool = false
    package var skipsRemoved: Bool = false
    package var indexes: Bool = true
    package var isDryRun: Bool = false
    package var encoding: String?
    /// What the rows of a table are.
    package var kind: Kind?
    /// The book that a file of highlights belongs to.
    package var book: Selection?

    package init(sources: [String]) { self.sources = sources }
}

package struct ImportResult {
    package let summary: ImportSummary
    package let isDryRun: Bool
    package let notices: [String]
    package let problems: [Problem]
    /// Files in a folder that are of no known format, by their extensions, the commonest first.
    package let passedOver: [(fileExtension: String, count: Int)]
    package let indexedPageCount: Int
    package let wasInterrupted: Bool
    /// The new books that have pages without text.
    package var scans: [Item] = []
    /// Nil if no highlight is new, or none was looked for.
    package var notePlacement: NotePlacement?
    /// Whether it read a file of highlights, even one with nothing new.
    package var hasReadNotes: Bool = false

    package var isComplete: Bool { problems.isEmpty && !wasInterrupted }
}

/// Bringing things into the library.
package struct ImportingUseCases {
    let session: Session

    /// Imports as one undo step, and then indexes the pages of the new books.
    package func importSources(_ request: ImportRequest) throws -> ImportResult {
        guard !request.sources.contains("") else { throw Misuse("one of its sources is an empty name") }
        if let encoding = request.encoding { try TextDecoding.check(encoding: encoding) }
        let library = try session.library
        return try importAndIndex(request) {
            try Importer(library: library, options: $0, progress: $1).run(request.sources)
        }
    }

    /// - Parameter work: The import itself.
    func importAndIndex(
        _ request: ImportRequest, by work: (Importer.Options, @escaping Progress.Handler) throws -> Importer.Report
    ) throws -> ImportResult {
        var options = Importer.Options()
        options.tags = request.tags
        options.copiesFiles = request.copiesFiles
        options.takesDocuments = request.takesDocuments
        options.skipsRemoved = request.skipsRemoved
        options.isDryRun = request.isDryRun
        options.parsing = ParsingOptions(encoding: request.encoding, kind: request.kind)
        options.book = try request.book.map { try ItemPicker($0, among: [.book], in: session).item(toChange: true).id }
        lendTexts(to: &options)
        var stored: Set<String> = []
        if request.indexes && !request.isDryRun {
            options.textKeeper = { try session.index.keeper { stored.formUnion($0) } }
        }
        let library = try session.library
        let highestID = try library.highestID
        let imported = try session.operation.withProgress { try work(options, $0) }
        if !request.isDryRun { session.syncing.noteArrivals(after: highestID) }
        var indexed = Indexer.Report()
        if request.indexes && !request.isDryRun && imported.hasReadableBooks {
            // The books are kept by now, so a failure here is one more problem and not the whole result.
            do { indexed = try session.indexing.indexWaitingFiles() } catch {
                indexed.problems = [Problem(source: session.folder.pageIndex.description, Failure(error))]
            }
        }
        if !stored.isEmpty {
            let files = try Cancellation.shielding { try library.bookFiles() }.map(\.file).uniqued(by: \.hash)
            indexed.pageCount += files.reduce(0) { $0 + ($1.hash.map(stored.contains) == true ? $1.pageCount ?? 0 : 0) }
        }
        return ImportResult(
            summary: imported.summary, isDryRun: request.isDryRun,
            notices: imported.notices + Self.notices(ofMergesIn: imported.summary)
                + Self.notices(ofFilesIn: imported.summary),
            problems: imported.problems + indexed.problems,
            passedOver: imported.passedOver.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.map {
                ($0.key, $0.value)
            },
            indexedPageCount: indexed.pageCount, wasInterrupted: indexed.wasInterrupted,
            scans: try session.scans.waiting(addedAfter: highestID, orWith: indexed.scans),
            notePlacement: request.indexes && !request.isDryRun && !indexed.wasInterrupted
                ? try placement(of: imported.summary.notes) : nil, hasReadNotes: imported.hasReadNotes)
    }

    /// The book with its file. For a missing one, an identical copy is taken, or it is downloaded and indexed.
    func withFile(_ item: Item) throws -> Item {
        let library = try session.library
        let item = try library.withSurvivingCopy(inspected(item))
        guard Fetcher.lacksFile(item) else { return item }
        let report = try download([item], withPictures: false)
        if report.wasInterrupted { throw Failure.cancelled }
        if let failure = report.failure {
            let missing = item.mainFile.map { " Its own file is missing: \($0.path)." } ?? ""
            throw Failure(failure.kind, failure.action, because: failure.reason, remedy: failure.remedy + missing)
        }
        let fetched = try library.existingItem(item.id)
        if fetched.mainFile?.path.exists == true { session.indexing.indexPages(of: fetched) }
        return fetched
    }

    /// A file that was kept without being inspected can be read even if the library cannot be changed just now.
    private func inspected(_ item: Item) throws -> Item {
        let files = UninspectedFiles(library: try session.library)
        guard case .success(let book) = try Failure.catching({ try files.inspect(of: item) }) else { return item }
        if book.mainFile != item.mainFile { session.indexing.indexPages(of: book) }
        return book
    }

    private static func notices(ofFilesIn summary: ImportSummary) -> [String] {
        var lines = summary.joins.map { "\($0.file) is another format of book \($0.book.id), \($0.book.title.quoted)." }
        let unlisted = summary.joinedCount - lines.count
        if unlisted > 0 { lines.append("\(unlisted.counted("more file is", "more files are")) not listed.") }
        if !lines.isEmpty { lines.append("If a file is another book, `split ITEM FORMAT` sets it apart.") }
        for (file, book) in summary.removedFiles {
            lines.append(
                "\(file) is left out, since you took it from book \(book). `edit \(book) --add-file F` puts it back.")
        }
        return lines
    }

    func download(_ items: [Item], withPictures: Bool) throws -> Fetcher.Report {
        let library = try session.library
        return try library.addingFiles(keepingUnnamed: true) {
            try session.operation.withProgress {
                try Fetcher(library: library, progress: $0).fetch(items, withPictures: withPictures)
            }
        }
    }

    private static func notices(ofMergesIn summary: ImportSummary) -> [String] {
        let lines = summary.merges.map { merge in
            let place = merge.source + (merge.line.map { ", line \($0)" } ?? "")
            let item = "\(merge.into.kind) \(merge.into.id), \(merge.into.title.quoted)"
            let lost =
                merge.detailsLeftOut.nonEmpty.map {
                    " It differs in \($0.listed()), which \($0.count == 1 ? "was" : "were") left out."
                } ?? ""
            let entry = merge.line == nil ? place : "\(place): \(merge.title.quoted)"
            return "\(entry) is the same as \(item), and is kept only once.\(lost)"
        }
        let unlisted = summary.mergedCount - lines.count
        return lines + (unlisted > 0 ? ["\(unlisted.counted("more entry was", "more entries were")) merged."] : [])
    }
}
