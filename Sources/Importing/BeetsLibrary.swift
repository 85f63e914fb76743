import Database
import Formats
import Model
import Support
import TextTools

/// Reads the tracks of a beets library that have a file or lyrics. Its columns vary by version, so they are taken by name.
struct BeetsLibrary {
    /// Bounds on the notices about what was left out of lyrics.
    private static let mostKinds: Int = 12
    private static let mostTitles: Int = 5

    let database: Connection
    let columns: Set<String>

    func read() throws -> Parsed {
        func column(_ name: String, _ sql: SQL) -> SQL { columns.contains(name) ? sql : "NULL" }
        let folder = BeetsFolder(ofDatabase: database.path)
        var parsed = Parsed()
        var withoutLyrics = 0
        var omitted: [String: [String]] = [:]
        try database.forEach(
            """
            SELECT title, artist, lyrics, \(column("path", "path")), \(column("album", "album")), \(column("genre", "genre")),
                \(column("year", "nullif(year, 0)")), \(column("albumartist", "albumartist")),
                \(column("genres", "genres")), \(column("track", "nullif(track, 0)")), \(column("disc", "nullif(disc, 0)"))
            FROM items ORDER BY rowid
            """
        ) { row in
            let path = Path(bytes: row.buffer(3))
            let title = row.text(0).nonEmpty ?? path.stem
            let isSmall: Bool = row.buffer(2).count <= SizeLimit.lyrics.bytes
            let song: LRC.Contents? = isSmall ? Self.song(in: row.text(2)) : nil
            guard isSmall, song?.isPastLimit != true else {
                let message =
                    "The lyrics of \(title.quoted) are larger than \(SizeLimit.lyrics), the limit. Mend them in beets."
                return parsed.problems.append(Problem(source: database.path.description, message: message))
            }
            let file: Path? = TrackFolders.isTrack(path) ? folder.file(at: path) : nil
            guard let song = song ?? (file == nil ? nil : LRC.Contents(plain: "")) else {
                withoutLyrics += 1
                return
            }
            var item = Item(
                title: title, content: .song(Song(artist: row.text(1).nonEmpty ?? row.text(7), lyrics: song.lyrics)))
            for (key, column) in [("album", 4), ("genre", 5), ("year", 6)] as [(String, Int32)] {
                item.details[key] = row.text(column).nonEmpty
            }
            if let file {
                item.song?.audio = ItemFile(path: file)
                for (key, column) in [("album_artist", 7), ("track", 9), ("disc", 10)] as [(String, Int32)] {
                    item.details[key] = row.text(column).nonEmpty
                }
            }
            item.details["album"] = item.details["album"] ?? song.album
            item.details["credits"] = song.creditsDetail
            for name in song.omissions.names {
                let isNamed: Bool = omitted[name] != nil || omitted.count < Self.mostKinds
                omitted[isNamed ? name : "other such parts", default: []].append(title)
            }
            // From 2.7 on, `genre` is left as it was, and `genres` holds a list with this separator.
            if let genres = row.text(8).nonEmpty { item.details["genre"] = genres.replacing("\\␀", with: "; ") }
            parsed.drafts.append(
                Draft(item, origin: path.bytes.isEmpty ? nil : Origin(source: Origin.beetsSource, key: path.text)))
        }
        for (name, titles) in omitted.sorted(by: { $0.key < $1.key }) {
            let named: String = titles.listed(naming: Self.mostTitles, \.quoted)
            parsed.notices.append("\(database.path): left out \(name) (\(named)).")
        }
        if withoutLyrics > 0 {
            parsed.notices.append(
                "Passed over \(withoutLyrics.counted("track")) with no lyrics in \(database.path.name), "
                    + "whose audio is not there or is of a format that Shelf does not read.")
        }
        return parsed
    }

    /// Lyrics as beets stores them, in its database or in tags.
    static func song(in stored: String) -> LRC.Contents? {
        var text = stored.tidyLines
        // Some versions end fetched lyrics with the address that they came from.
        let lastLine = text.utf8.lastIndex(of: 0x0A).map(text.utf8.index(after:)) ?? text.startIndex
        if text.utf8[lastLine...].starts(with: "Source: http".utf8) { text = text[..<lastLine].trimmingEnd }
        guard !text.isEmpty, text != "[Instrumental]" else { return nil }
        let song: LRC.Contents =
            text.hasByte { $0 == UInt8(ascii: "[") } ? LRC.parse(text) : LRC.Contents(plain: text)
        return song.lyrics.text.isEmpty ? nil : song
    }
}
