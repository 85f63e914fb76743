import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let index: Command = Command(
        name: "index", summary: "Bring the page index up to date.",
        details: "It carries on after Ctrl-C, takes in files that have changed, and mends a damaged index. "
            + "`import` indexes by itself.",
        flags: [retry, refresh, rebuild], examples: ["index"],
        json: #"{"books","pages","problems":[{"source","line","message"}…],"outdated"}"#
    ) { arguments, context in
        let result = try context.session.indexing.update(
            fromNothing: arguments.has(rebuild), retrying: arguments.has(retry), refreshing: arguments.has(refresh))
        context.console.report(result.problems)
        if let first = result.unavailable.first {
            let count = result.unavailable.count.counted("file")
            context.console.notice(
                result.unavailable.count == 1
                    ? "\(count) could not be found: \(first.description). `import` it from where it is now."
                    : "\(count) could not be found, such as \(first.description). `import` them from where they are now."
            )
        }
        if result.outdatedCount > 0 {
            let count = result.outdatedCount.counted("book")
            context.console.notice(
                "An older Shelf extracted the text of \(count). It still serves, and `index --refresh` reads it again.")
        }
        let done = "Indexed \(result.pageCount.counted("page")) of \(result.bookCount.counted("book"))."
        let summary = result.pageCount == 0 && result.isComplete ? "There was nothing new to index." : done
        return Reply(result.json, saying: StyledText(summary)).complete(if: result.isComplete)
    }

    private static let retry: Flag = Flag("--retry", "Try again the pages that could not be read.")
    private static let refresh: Flag = Flag("--refresh", "Read again the books whose text an older Shelf extracted.")
    private static let rebuild: Flag = Flag("--rebuild", "Drop the stored text too, and read every book again.")
}
