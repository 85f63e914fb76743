import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let fetch: Command = Command(
        name: "fetch", operands: "ITEMS", takes: .items([.book, .station, .video]),
        summary: "Download books, covers and icons for offline use.",
        details: "A broken download is resumed where the server allows it. `read` fetches a missing book by itself.",
        flags: [.all],
        examples: ["fetch pro git", "fetch kind:book --all"],
        json: #"{"items":[item…],"problems":[{"source","line","message"}…]}"#
    ) { arguments, context in
        let result = try context.answering("Fetch") { try $0.importing.fetch(arguments.selection) }
        context.console.report(result.problems)
        let sentences: [String] = [
            result.fileCount == 0 && result.isComplete
                ? "There was nothing to download." : "Downloaded \(result.fileCount.counted("file")).",
            result.indexedPageCount > 0 ? "Indexed \(result.indexedPageCount.counted("page"))." : "",
            result.wasInterrupted ? "Cancelled: `fetch` carries on from here." : "",
        ]
        return Reply(result.json, saying: StyledText(sentences.filter { !$0.isEmpty }.joined(separator: " ")))
            .complete(if: result.isComplete)
    }
}
