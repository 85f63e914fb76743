import Importing
import Model
import Support
import Terminal
import TextTools

extension Command {
    static let save: Command = Command(
        name: "save", group: .online, operands: "[@N…]", takes: .text, summary: "Keep a result in the library.",
        details: "For a track or a heard song, that is its lyrics. On its own it means the lyrics just shown.",
        examples: ["save", "save @1 @3"], json: itemsJSON
    ) { arguments, context in
        var rows: [ResultRow] = try arguments.words.map { word in
            guard let number = ResultRows.number(word) else { throw arguments.misuse("\(word.quoted) is not a row") }
            return try context.rows.row(number)
        }
        if rows.isEmpty {
            guard let found = context.rows.lyrics else {
                throw Failure(
                    .notFound, "save", because: "no lyrics have been shown",
                    remedy: "Look some up with `lyrics`, or name a row such as @1.")
            }
            rows = [.lyrics(found)]
        }
        let newest = try context.library.highestID
        let items = try context.keep(rows, asFavourites: false)
        return Reply(["items": .array(items.map { $0.json() })]) { console in
            for item in items {
                try console.say(
                    "\(item.id > newest ? "Saved as" : "Already kept as") \(item.kind.rawValue) \(item.id): \(item.headline)"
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
        let library = try context.library
        let ids = try Selection(arguments, context, kinds: [.book, .station, .video]).ids(asking: "Fetch")
        let report = try context.withProgress { try Fetcher(library: library, progress: $0).fetch(library.items(ids)) }
        let indexed = report.fileCount > 0 && !report.wasInterrupted ? try context.updateIndex() : nil
        let problems = report.problems + (indexed?.problems ?? [])
        context.console.report(problems)
        let isComplete = problems.isEmpty && !report.wasInterrupted && indexed?.wasInterrupted != true
        let sentences: [String] = [
            report.fileCount == 0 && isComplete
                ? "There was nothing to download." : "Downloaded \(report.fileCount.counted("file")).",
            indexed.flatMap { $0.pageCount > 0 ? "Indexed \($0.pageCount.counted("page"))." : nil } ?? "",
            report.wasInterrupted ? "Cancelled: `fetch` carries on from here." : "",
        ]
        return Reply(
            try library.items(ids).json.adding(["problems": problems.json]),
            saying: StyledText(sentences.filter { !$0.isEmpty }.joined(separator: " "))
        )
        .complete(if: isComplete)
    }
}

extension Context {
    /// The items that rows stand for. Those that are not in the library yet are saved, as one undo step.
    func keep(_ rows: [ResultRow], asFavourites: Bool) throws -> [Item] {
        var kept: [Int] = []
        var drafts: [Draft] = []
        for row in rows {
            if let id = row.itemID {
                kept.append(try library.existingItem(id).id)
            } else if let draft = try row.draft ?? row.songName.map({ Draft(try findLyrics($0).song) }) {
                if draft.item.id != 0, try library.item(draft.item.id) != nil {
                    kept.append(draft.item.id)
                } else {
                    drafts.append(draft)
                }
            } else {
                throw Failure(
                    .invalid, "save that row", because: "it is nothing that the library keeps",
                    remedy: "Name a station, a video or a song.")
            }
        }
        return try library.save(drafts, alongWith: kept, asFavourites: asFavourites)
    }
}
