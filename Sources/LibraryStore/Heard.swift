import Database
import Model
import Support
import TextTools

/// The listening history. It is no part of any undo step.
extension Library {
    /// Does nothing if the station's last song was the same one within the hour, as after a reconnection.
    package func record(_ song: HeardSong) throws {
        try write {
            let last = try database.text(
                """
                SELECT key FROM heard WHERE station = \(song.station) AND time > \(song.time.seconds - 3600)
                ORDER BY time DESC, id DESC LIMIT 1
                """)
            if last != song.key { try insert(song) }
        }
    }

    /// Newest first. The query's words are looked for in the title, the artist and the station's name.
    package func heard(matching query: Query = Query(), limit: Int = .max, skipping offset: Int = 0) throws
        -> [HeardSong]
    {
        try heard(
            "SELECT id FROM heard WHERE \(Self.heardCondition(query.asText, columns: "title artist station")) ORDER BY time DESC, id DESC LIMIT \(limit) OFFSET \(offset)"
        )
    }

    /// For a search: each song once, at the last time that it was heard, newest first.
    package func heardIDs(searching query: Query) throws -> [Int] {
        guard query.terms.contains(where: { !$0.isNegated }) else { return [] }
        return try database.ints(
            "SELECT id, max(time) FROM heard WHERE \(Self.heardCondition(query, columns: "title artist")) GROUP BY key ORDER BY 2 DESC"
        )
    }

    package func heard(id: Int) throws -> HeardSong? { try heard("SELECT \(id) AS id").first }

    package func heardCount() throws -> Int { try database.int("SELECT count(*) FROM heard") ?? 0 }

    func hasHeard(_ song: HeardSong) throws -> Bool {
        try database.int(
            "SELECT 1 FROM heard WHERE time = \(song.time.seconds) AND key = \(song.key) AND station = \(song.station)")
            != nil
    }

    func insert(_ song: HeardSong) throws {
        try database.run(
            """
            INSERT INTO heard (artist, title, station, time, key)
            VALUES (\(song.artist), \(song.title), \(song.station), \(song.time.seconds), \(song.key))
            """)
        try indexHeard(id: database.lastInsertedID, song)
    }

    func rebuildHeardWords() throws {
        try database.run("INSERT INTO heard_words (heard_words) VALUES ('delete-all')")
        for id in try database.ints("SELECT id FROM heard ORDER BY id") {
            if let song = try heard(id: id) { try indexHeard(id: id, song) }
        }
    }

    private func indexHeard(id: Int, _ song: HeardSong) throws {
        try database.run(
            """
            INSERT INTO heard_words (rowid, title, artist, station)
            VALUES (\(id), \(Words.joined(name: song.title)), \(Words.joined(name: song.artist)), \(Words.joined(name: song.station)))
            """)
    }

    private func heard(_ ids: SQL) throws -> [HeardSong] {
        try database.rows("SELECT artist, title, station, time FROM (\(ids)) AS wanted CROSS JOIN heard USING (id)") {
            HeardSong(artist: $0.text(0), title: $0.text(1), station: $0.text(2), time: Timestamp(seconds: $0.int(3)))
        }
    }

    /// A heard song has no tags, kind or id, so terms about those never match it.
    private static func heardCondition(_ query: Query, columns: String) -> SQL {
        .all(
            query.terms.uniqued().map { term in
                guard case .text(let text) = term.test, text.field != .author, !text.words.isEmpty else {
                    return term.isNegated ? "1" : "0"
                }
                let expression =
                    "{\(text.field?.rawValue ?? columns)} : \(text.phrase(prefix: text.matchesStartOfName))"
                return
                    "id \(term.isNegated ? "NOT IN" : "IN" as SQL) (SELECT rowid FROM heard_words WHERE heard_words MATCH \(expression))"
            })
    }
}
