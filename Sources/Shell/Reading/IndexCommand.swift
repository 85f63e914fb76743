import Importing
import Model
import Search
import Support
import Terminal
import TextTools

extension Command {
    static let index: Command = Command(
        name: "index", group: .reading, summary: "Bring the page index up to date.",
        details: "It carries on after Ctrl-C, takes in PDFs that have changed, and mends a damaged index. "
            + "`import` indexes by itself.",
        flags: [retry, rebuild], examples: ["index"],
        json: #"{"books","pages","problems":[{"source","line","message"}…]}"#
    ) { arguments, context in
        let library = try context.library
        if arguments.has(rebuild) { try context.index.discard() }
        let refreshed = try context.withProgress { try Importer(library: library, progress: $0).refreshChangedFiles() }
        let report = try context.updateIndex(thoroughly: true, retrying: arguments.has(retry))
        let problems = refreshed.problems + report.problems
        context.console.report(problems)
        if let first = report.unavailable.first {
            context.console.notice(
                "\(report.unavailable.count.counted("PDF")) could not be found, such as \(first.description).")
        }
        let done = "Indexed \(report.pageCount.counted("page")) of \(report.bookCount.counted("book"))."
        return Reply(
            ["books": JSON(report.bookCount), "pages": JSON(report.pageCount), "problems": problems.json],
            saying: StyledText(
                report.pageCount == 0 && !report.wasInterrupted ? "There was nothing new to index." : done)
        ).complete(if: problems.isEmpty && !report.wasInterrupted)
    }

    private static let retry: Flag = Flag("--retry", "Try again the PDFs that crashed or hung.")
    private static let rebuild: Flag = Flag("--rebuild", "Start from nothing.")
}

extension Context {
    /// For a book that has just got its PDF. The book is kept by now, so a failure here is only a warning.
    func indexPages(of item: Item) {
        guard let hash = item.book?.file?.hash else { return }
        do { console.report(try updateIndex(only: hash).problems) } catch { console.report(Failure(error)) }
    }

    /// Indexes what is waiting, with a progress bar.
    /// - Parameter thoroughly: Also check the whole index for damage, and drop what is no longer needed.
    /// - Parameter hash: The one PDF to index, instead of all.
    func updateIndex(only hash: String? = nil, thoroughly: Bool = false, retrying: Bool = false) throws
        -> Indexer.Report
    {
        guard try thoroughly || !library.bookFiles().isEmpty else { return Indexer.Report() }
        let announceRepair: () -> Void = { [console] in
            console.notice("The page index was damaged, so it is being made again.")
        }
        let report = try index.repairing(onRepair: announceRepair) { index in
            let indexer = Indexer(library: try library, index: index)
            if thoroughly {
                try index.verify()
                try indexer.prune()
            }
            return try withProgress { try indexer.run(only: hash, retrying: retrying, progress: $0) }
        }
        if report.wasInterrupted { console.notice("Stopped. The pages done so far are kept, and `index` carries on.") }
        return report
    }
}
