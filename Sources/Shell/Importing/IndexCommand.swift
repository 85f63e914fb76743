import Model
import ShelfApp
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
        let result = try context.session.indexing.update(
            fromNothing: arguments.has(rebuild), retrying: arguments.has(retry))
        context.console.report(result.problems)
        if let first = result.unavailable.first {
            context.console.notice(
                "\(result.unavailable.count.counted("PDF")) could not be found, such as \(first.description).")
        }
        let done = "Indexed \(result.pageCount.counted("page")) of \(result.bookCount.counted("book"))."
        let summary = result.pageCount == 0 && !result.wasInterrupted ? "There was nothing new to index." : done
        return Reply(result.json, saying: StyledText(summary)).complete(if: result.isComplete)
    }

    private static let retry: Flag = Flag("--retry", "Try again the PDFs that crashed or hung.")
    private static let rebuild: Flag = Flag("--rebuild", "Drop the stored text too, and read every book again.")
}
