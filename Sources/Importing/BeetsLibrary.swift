import Database
import Formats
import Model
import Support
import TextTools

/// Reads the tracks of a beets library that have lyrics. Its columns vary by version, so they are taken by name.
struct BeetsLibrary {
    let database: Connection
    let columns: Set<String>

    func read() throws -> Parsed {
        func column(_ name: String, _ sql: SQL) -> SQL { columns.contains(name) ? sql : "NULL" }
        var parsed = Parsed()
        var withoutLyrics = 0
        try database.forEach(
            """
            SELECT title, artist, lyrics, \(column("path", "path")), \(column("album", "album")), \(column("genre", "genre")),
                \(column("year", "nullif(year, 0)")), \(column("albumartist", "albumartist")),
                \(column("genres", "genres")) FROM items ORDER BY rowid
            """
        ) { row in
            let path = Path(bytes: row.buffer(3))
            let title = row.text(0).nonEmpty ?? path.stem
            guard row.buffer(2).count <= SizeLimit.lyrics.bytes else {
                let message =
                    "The lyrics of \(title.quoted) are larger than \(SizeLimit.lyrics), the limit. Mend them in beets."
                return parsed.problems.append(Problem(source: database.path.description, message: message))
            }
            guard let lyrics = Self.lyrics(in: row.text(2)) else {
                withoutLyrics += 1
                return
            }
            var item = Item(
                title: title, content: .song(Song(artist: row.text(1).nonEmpty ?? row.text(7), lyrics: lyrics)))
            for (key, column) in [("album", 4), ("genre", 5), ("year", 6)] as [(String, Int32)] {
                item.details[key] = row.text(column).nonEmpty
            }
            // From 2.7 on, `genre` is left as it was, and `genres` holds a list with this separator.
            if let genres = row.text(8).nonEmpty { item.details["genre"] = genres.replacing("\\␀", with: "; ") }
            parsed.drafts.append(
                Draft(item, origin: path.bytes.isEmpty ? nil : Origin(source: "beets", key: path.text)))
        }
        if withoutLyrics > 0 {
            parsed.notices.append(
                "Passed over \(withoutLyrics.counted("track")) with no lyrics in \(database.path.name).")
        }
        return parsed
    }

    private static func lyrics(in stored: String) -> Lyrics? {
        var text = stored.tidyLines
        // Some versions end fetched lyrics with the address that they came from.
        let lastLine = text.utf8.lastIndex(of: 0x0A).map(text.utf8.index(after:)) ?? text.startIndex
        if text.utf8[lastLine...].starts(with: "Source: http".utf8) { text = text[..<lastLine].trimmingEnd }
        guard !text.isEmpty, text != "[Instrumental]" else { return nil }
        let lyrics = text.hasByte { $0 == UInt8(ascii: "[") } ? LRC.parse(text).lyrics : Lyrics(text: text)
        return lyrics.text.isEmpty ? nil : lyrics
    }
}
