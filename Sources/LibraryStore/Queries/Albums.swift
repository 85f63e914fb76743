import Database
import Model
import Support
import TextTools

extension Library {
    /// The songs among `ids` by album artist, album, disc, track and file. Those on no album follow their artist's albums.
    package func playingOrder(of ids: [Int]) throws -> [Int] {
        try database.snapshot { try AlbumOrder(of: ids, in: self).groups.flatMap(\.ids) }
    }

    /// The albums of the songs that match, in playing order, each with only those songs.
    package func albums(matching query: Query) throws -> [Album] {
        try albums(of: ids(in: narrowed(matches(of: query, kinds: [.song])), by: "id"))
    }

    func forEachAlbumSection(of matches: Matches, _ body: (Section) throws -> Void) throws {
        let ids: [Int] = try ids(in: matches, by: "sort_key, id")
        let albums: [Album] = try albums(of: ids)
        for album in albums {
            let year: String = album.year.map { " (\($0))" } ?? ""
            try body(Section(title: "\(album.name) · \(album.artist)\(year)", style: .album, ids: album.songs))
        }
        let shown = IDSet(albums.flatMap(\.songs))
        if let rest = ids.filter({ !shown.contains($0) }).nonEmpty {
            try body(Section(title: "No album", style: .album, ids: rest))
        }
    }

    private func albums(of ids: [Int]) throws -> [Album] {
        try database.snapshot {
            let groups: [AlbumOrder.Group] = try AlbumOrder(of: ids, in: self).groups.filter(\.isAlbum)
            let years = IDMap(
                try database.rows("SELECT item, key FROM field WHERE name = 'year' AND key BETWEEN 1 AND 9999") {
                    ($0.int(0), $0.int(1))
                })
            return try groups.map { group in
                let name: String? = try database.text(
                    "SELECT value FROM field WHERE item = \(group.ids[0]) AND name = 'album'")
                // The songs of a compilation may each have their own, and it came out after them all.
                return Album(
                    name: name?.singleLine ?? "", artist: group.artist, year: group.ids.compactMap { years[$0] }.max(),
                    songs: group.ids)
            }
        }
    }
}
