import Listening
import Model
import Support
import Terminal
import TextTools

extension PagedSearch {
    func listHeard(after earlier: [ResultRow], _ context: Context) throws -> Reply {
        let found = try context.library.heard(matching: Query(operands), limit: limit + 1, skipping: earlier.count)
        let songs = Array(found.prefix(limit))
        context.rows.replace(
            with: earlier + songs.map { .heard(SongName(artist: $0.artist, title: $0.title)) }, sequel: self)
        return Reply(["heard": .array(songs.map(\.json))]) { console in
            if songs.isEmpty {
                return console.notice(
                    operands.isEmpty && earlier.isEmpty
                        ? "Nothing heard yet. `play` a station." : "No more heard songs match.")
            }
            let columns: [Table.Column] = [.text(atLeast: 24, weight: 3), .fixed, .text(atLeast: 10).optional]
            try Table.printRows(songs, columns, from: earlier.count + 1, on: console) { song in
                let time = song.time.formatted(song.time.day == Timestamp.now.day ? "%H:%M" : "%Y-%m-%d")
                return [
                    "\(song.title)\(song.artist.isEmpty ? "" : " · " + song.artist, .dim)", StyledText(time, .dim),
                    StyledText(song.station, .dim),
                ]
            }
            if found.count > limit { console.hint("`more` shows earlier ones.") }
        }
    }
}
