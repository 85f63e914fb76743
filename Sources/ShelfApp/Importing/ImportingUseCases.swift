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
            notices: imported.notices + imported.summary.noticesOfMerges + imported.summary.noticesOfFiles,
            problems: imported.problems + indexed.problems,
            passedOver: imported.passedOver.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.map {
                ($0.key, $0.value)
            },
            indexedPageCount: indexed.pageCount, wasInterrupted: indexed.wasInterrupted,
            scans: try session.scans.waiting(addedAfter: highestID, orWith: indexed.scans),
            notePlacement: request.indexes && !request.isDryRun && !indexed.wasInterrupted
                ? try placement(of: imported.summary.notes) : nil, hasReadNotes: imported.hasReadNotes)
    }
}
