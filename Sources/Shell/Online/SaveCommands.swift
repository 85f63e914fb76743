import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let save: Command = Command(
        name: "save", group: .online, operands: "[@N…]", takes: .text, summary: "Keep a result in the library.",
        details: "For a track or a heard song, that is its lyrics. On its own it means the lyrics just shown.",
        examples: ["save", "save @1 @3"], json: itemsJSON
    ) { arguments, context in
        let saved = try context.answering { try $0.saving.save(rows: arguments.words) }
        return Reply(saved.json) { console in
            for entry in saved {
                let item = entry.item
                try console.say(
                    "\(entry.isNew ? "Saved as" : "Already kept as") \(item.kind.rawValue) \(item.id): \(item.headline)"
                )
            }
        }
    }

    static let fetch: Command = Command(
        name: "fetch", group: .reading, operands: "ITEMS", takes: .items([.book, .station, .video]),
        summary: "Download PDFs, covers and icons for offline use.",
        details: "A broken download is resumed where the server allows it. `read` fetches a missing PDF by itself.",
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
