import Documents
import Formats
import LibraryStore
import Model
import Support
import TextTools

/// Reads and examines every source first, and then changes the library once, as one undo step.
package struct Importer {
    package struct Options {
        package var tags: [String] = []
        package var copiesFiles: Bool = false
        /// Whether text, Markdown and HTML files are books.
        package var takesDocuments: Bool = false
        package var skipsRemoved: Bool = false
        package var isDryRun: Bool = false
        package var parsing: ParsingOptions = ParsingOptions()
        /// Makes what gets the pages of the books that had to be read whole anyway, before the library changes.
        package var textKeeper: (() throws -> WholeText.Keeper)?
        /// The book that the user has named for a file of highlights.
        package var book: Int?
        /// Makes what a transaction asks of books' files where it is in doubt about a highlight.
        package var texts: () -> BookTexts = { BookTexts() }
        /// The ids of the indexed books that have a passage.
        package var booksHolding: ((String) throws -> [Int])?

        package init() {}
    }

    package struct Report {
        package var summary: ImportSummary = ImportSummary()
        package var problems: [Problem] = []
        package var notices: [String] = []
        /// Files in a folder that are of no known format, by their extensions.
        package var passedOver: [String: Int] = [:]
        package var hasReadableBooks: Bool = false
        package var hasReadNotes: Bool = false

        /// Once the summary is there.
        mutating func conclude() {
            problems += summary.notes.problems.prefix(ListLimit.problems)
            notices += summary.remarks + Self.notice(ofUnshownRemarks: summary.remarkCount - summary.remarks.count)
            problems.sort { ($0.source, $0.line ?? 0) < ($1.source, $1.line ?? 0) }
        }

        static func notice(ofUnshownRemarks count: Int) -> [String] {
            count > 0 ? ["\(count.counted("more such remark is", "more such remarks are")) not shown."] : []
        }
    }

    let library: Library
    let options: Options
    let progress: Progress.Handler

    package init(library: Library, options: Options = Options(), progress: @escaping Progress.Handler = { _ in }) {
        self.library = library
        self.options = options
        self.progress = progress
    }

    package func run(_ sources: [String]) throws -> Report {
        guard options.copiesFiles || sources.contains(where: { Address($0) != nil }) else { return try read(sources) }
        return try library.addingFiles(keepingUnnamed: false) { try read(sources) }
    }

    private func read(_ sources: [String]) throws -> Report {
        var reader = SourceReader(
            options: options.parsing, library: library, isDryRun: options.isDryRun, progress: progress)
        reader.takesDocuments = options.takesDocuments
        reader.named = Set(sources.map { Path($0).absolute })
        for source in sources { try reader.read(source) }
        var report = Report(problems: reader.problems, notices: reader.notices, passedOver: reader.passedOver)
        let inspector = FileInspector(library: library)
        inspector.textKeeper = options.textKeeper
        let batches = try DraftCompletion(folder: library.folder, options: options)
            .completed(reader.batches, by: inspector, report: &report, progress: progress)
        let music = try TrackInspector(of: reader, areSettled: false, options: options, progress: progress)
        music.add(to: &report)
        report.hasReadableBooks = batches.hasReadableBooks
        let name =
            sources.count == 1
            ? Path(Address.withoutLogin(sources[0])).absolute.name.quoted : sources.count.counted("source")
        let notes: [NoteBatch] = try withBooksSought(reader.notes)
        report.hasReadNotes = !notes.isEmpty
        report.summary = try library.takeIn(
            as: "import \(name)", skipsRemoved: options.skipsRemoved, isDryRun: options.isDryRun
        ) { transaction in
            try library.remember(inspector.stamps)
            transaction.texts = options.texts()
            report.problems += try keep(batches + music.strays, in: transaction) { _ in options.tags }
            report.problems += try transaction.keep(music.tracks, tags: { _ in options.tags }, progress: progress)
            report.problems += try keep(notes, in: transaction) { _ in options.tags }
            try transaction.keep(reader.heard)
            for (source, arrangement) in reader.arrangements { try transaction.keep(arrangement, from: source) }
        }
        if reader.hasReadDevice, !options.copiesFiles, report.hasReadableBooks, report.summary.addedCount > 0 {
            report.notices.append(
                "The books' files stay on the e-reader. To read them without it, import it with --copy.")
        }
        report.conclude()
        return report
    }

    /// Imports again the files that have changed on disk since they were last looked at, and inspects those that
    /// never were.
    package func refreshChangedFiles() throws -> Report {
        let files = try library.allBookFiles()
        let problems = try UninspectedFiles(library: library).inspect(files, progress: progress)
        var report = try refresh(files.map(\.file).filter { try $0.path.exists && !library.isIntact($0) }.map(\.path))
        // Such a file never had pages to index, so nothing that worked has failed.
        report.notices += problems.map(\.message)
        return report
    }

    /// Imports again files that books have, whatever their formats.
    package func refresh(_ files: [Path]) throws -> Report {
        guard !files.isEmpty else { return Report() }
        var options = options
        options.takesDocuments = true
        return try Importer(library: library, options: options, progress: progress).run(files.map(\.text))
    }

    /// Lists go first, so that their titles stand. Then come files whose content is known, so that a book follows its
    /// file to a new name before another file can claim the old one. Of identical copies the first is kept, so those
    /// with poorer names go last. An annotated copy comes after them all, since its original may be among them.
    /// - Parameter tags: Those to add, for each source.
    func keep(_ batches: [SourceReader.Batch], in transaction: ImportTransaction, tags: (String) -> [String]) throws
        -> [Problem]
    {
        let poorerCopies = CopyNames.poorer(among: batches)
        let ranks: [Int] = try batches.map { batch in
            guard let draft = batch.drafts.first, draft.isGuessed, let hash = draft.item.book?.file?.hash else {
                return 0
            }
            if draft.clues?.annotatedCopy != nil { return 5 }
            return try (library.book(withHash: hash) == nil ? 3 : 1) + (poorerCopies.contains(batch.source) ? 1 : 0)
        }
        let total = batches.reduce(0) { $0 + $1.drafts.count }
        var done = 0
        var refused = 0
        var problems: [Problem] = []
        if total > 0 { progress(Progress("Cataloguing", done: 0, of: total)) }
        for position in batches.indices.sorted(by: { (ranks[$0], $0) < (ranks[$1], $1) }) {
            let source = batches[position].source
            try transaction.keep(all: batches[position].drafts, from: source, adding: tags(source)) { draft, refusal in
                done += 1
                progress(Progress("Cataloguing", done: done, of: total))
                guard let refusal else { return }
                refused += 1
                if refused <= ListLimit.problems {
                    problems.append(Problem(source: source, line: draft.line, Self.advised(refusal, for: draft)))
                }
            }
        }
        guard refused > problems.count, let last = problems.last else { return problems }
        return problems + [
            Problem(
                source: last.source, line: last.line,
                message: (refused - problems.count).counted("more entry was", "more entries were") + " left out too.")
        ]
    }

    /// A song that is a file of its own has no column in which to give an artist.
    private static func advised(_ refusal: ImportTransaction.Refusal, for draft: Draft) -> Failure {
        let failure: Failure = refusal.failure
        guard draft.item.song?.artist.isEmpty == true, ["file", "web"].contains(draft.origin?.source), draft.line == nil
        else { return failure }
        return Failure(
            failure.kind, failure.action, because: failure.reason,
            remedy: "Name the file `Artist - Title.lrc`, or use `add song --file FILE --artist ARTIST --title TITLE`.")
    }
}
