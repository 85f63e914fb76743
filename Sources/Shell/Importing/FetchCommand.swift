import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let fetch: Command = Command(
        name: "fetch", operands: "ITEMS", takes: .anyItems,
        summary: "Download books, covers, icons and lyrics for offline use.",
        details: "A broken download is resumed where the server allows it. `read` fetches a missing book by itself. "
            + "Songs without lyrics get them from LRCLIB, if its record has their name and length. "
            + "Ctrl-C keeps what was found, and the next run asks only for what is left.",
        flags: [.all, retryLyrics],
        examples: ["fetch pro git", "fetch kind:book --all", "fetch kind:song -has:lyrics --all"],
        json: #"{"items":[item…],"problems":[{"source","line","message"}…],"interrupted","#
            + #""songs":[{"id","state","timed","remembered","reason"}…]}"#
    ) { arguments, context in
        let result: FetchResult = try context.answering("Fetch") {
            try $0.importing.fetch(arguments.selection, retries: arguments.has(retryLyrics))
        }
        context.console.report(result.problems)
        return Reply(result.json, show: FetchView(result: result).show).complete(if: result.isComplete)
    }

    private static let retryLyrics: Flag = Flag("--retry", "Ask again about songs that LRCLIB had no lyrics for.")
}
