import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let radioTags: Command = Command(
        name: "radio tags", operands: "[PART]", takes: .text,
        summary: "List the station directory's tags.",
        details: "The directory is Radio Browser. The most used come first.", flags: [.limit],
        examples: ["radio tags", "radio tags jazz"],
        json: #"{"tags":[{"name","count"}…]}"#
    ) { try SearchPageView(page: $1.session.searching.search($0.search(.radioTags))).reply }

    static let radioTag: Command = Command(
        name: "radio tag", operands: "TAG", takes: .text,
        summary: "List the directory's stations with a tag.",
        details: "The most popular come first.", flags: [.limit], examples: ["radio tag jazz"], json: resultsJSON
    ) { try online(.radioTag, $0, $1) }

    static let radioSearch: Command = Command(
        name: "radio search", operands: "WORDS", takes: .text,
        summary: "Find stations in the directory by name.",
        flags: [.limit], examples: ["radio search harbour"], json: resultsJSON
    ) { try online(.radioSearch, $0, $1) }

    static let radioRefresh: Command = Command(
        name: "radio refresh", summary: "Update the addresses of saved stations.",
        details: "It covers stations that came from the directory, unless you have set their address yourself.",
        examples: ["radio refresh"], json: #"{"checked","items":[item…]}, with the stations that moved"#
    ) { _, context in
        let result = try context.session.saving.refreshStations()
        let outcome = result.moved.isEmpty ? "None has moved." : "Updated \(result.moved.map(\.title.quoted).listed())."
        return Reply(result.json, saying: "Checked \(result.checkedCount.counted("station")). \(outcome)")
    }

    static let youtube: Command = Command(
        name: "youtube", operands: "WORDS", takes: .text, summary: "Search YouTube.",
        details: "It needs your own key: see `config youtube-key`.", flags: [.limit],
        examples: ["youtube paper lanterns live"], json: resultsJSON
    ) { try online(.youtube, $0, $1) }

    static let tracks: Command = Command(
        name: "tracks", operands: "WORDS", takes: .text, summary: "Search iTunes for songs.",
        details: "Each comes with its store link. `play @1` plays the store's short preview, not the song.",
        flags: [.limit],
        examples: ["tracks salt road"], json: #"{"results":[{"title","artist","album","duration","url","preview"}…]}"#
    ) { try online(.tracks, $0, $1) }

    private static let resultsJSON: String = #"{"results":[item…]}, where "id" is null unless it has been saved"#

    private static func online(_ subject: PagedSearch.Subject, _ arguments: Arguments, _ context: Context) throws
        -> Reply
    {
        guard !arguments.text.isEmpty else { throw arguments.misuse("it needs \(arguments.command.operands)") }
        return try SearchPageView(page: context.session.searching.search(arguments.search(subject))).reply
    }
}
