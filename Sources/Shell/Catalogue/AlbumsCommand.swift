import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let albums: Command = Command(
        name: "albums", operands: "[QUERY]", takes: .items([.song]),
        summary: "List albums by their artists.",
        details: "Words match the names of albums too. Only the songs that match are counted. "
            + "`songs --by album` lists the tracks too.",
        examples: ["albums", "albums low water", "albums artist:lanterns", "albums year:1990..1999"],
        json: #"{"albums":[{"name","artist","year","count"}…]}"#
    ) { arguments, context in
        let query: Query = try arguments.query()
        let albums: [Album] = try context.session.catalogue.albums(matching: query)
        let advice: String? = albums.isEmpty ? try context.session.catalogue.advice(on: query) : nil
        return Reply(albums.json) { console in
            guard !albums.isEmpty else {
                let empty: String =
                    query.isEmpty
                    ? "No albums yet. `import ~/Music` brings them in." : "No albums for \(query.wholeText.quoted)."
                return console.notice(StyledText(empty + (advice.map { "\n" + $0 } ?? "")))
            }
            let columns: [Table.Column] = [
                .text(atLeast: 16, weight: 2), .text(atLeast: 12), .number().optional, .number().optional,
            ]
            try Table.print(columns, on: console) { table in
                for album in albums {
                    try table.row([
                        StyledText(album.name), StyledText(album.artist, .dim),
                        StyledText(album.year.map { String($0) } ?? "", .dim),
                        StyledText(album.songs.count.counted("song"), .dim),
                    ])
                }
            }
        }.advising { advice }
    }
}
